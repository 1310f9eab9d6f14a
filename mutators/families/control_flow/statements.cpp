#include "mutators/families/control_flow/statements.hpp"

#include "core/text.hpp"

namespace clstress::control_flow {
namespace {

bool holds_barrier(const Node& code) {
  return any_within(code, [](const Node& node) {
    return node.kind == Kind::call && node.name.ends_with("barrier");
  });
}

const Node* next_nestable(const Node& statement) {
  const Node& block = *statement.parent;
  const std::size_t next = index_in_parent(statement) + 1;
  const bool found =
      block.kind == Kind::block && next < block.children.size() && is_nestable(block[next]);
  return found ? &block[next] : nullptr;
}

}  // namespace

bool has_jump_targets(const Node& statement) {
  return any_within(statement, [&](const Node& node) {
    const bool is_case = node.kind == Kind::case_ || node.kind == Kind::default_;
    return node.kind == Kind::label || (is_case && enclosing(node, Kind::switch_) < &statement);
  });
}

const Node* target_of_jump(const Node& jump) {
  const Node* loop = enclosing_loop(jump);
  return jump.kind == Kind::break_ ? std::max(loop, enclosing(jump, Kind::switch_)) : loop;
}

std::vector<const Node*> pick_consecutive_statements(Mutation& m, std::size_t most) {
  const Node* next =
      m.pick([](const Node& node) { return is_nestable(node) && next_nestable(node) != nullptr; });
  std::vector<const Node*> run;
  for (; next != nullptr && run.size() < most; next = next_nestable(*next)) run.push_back(next);
  return run;
}

const Node* pick_loop(Mutation& m) {
  const auto is_whole_loop = [](const Node& node) {
    return node.is_loop() && std::ranges::all_of(node.children, [](const Node* part) {
             return part->editable || part->kind == Kind::absent;
           });
  };
  const Node* with_barrier =
      m.pick_place([&](const Node& node) { return is_whole_loop(node) && holds_barrier(node); });
  return with_barrier != nullptr && m.random.chance(0.6) ? with_barrier
                                                         : m.pick_place(is_whole_loop);
}

const Node* pick_place_in(Mutation& m, const Node& statement) {
  std::vector<const Node*> places;
  const Node* routine = routine_of(statement);
  for (const Node& node : subtree(statement)) {
    if (node.kind != Kind::block && is_place(node) && routine_of(node) == routine)
      places.push_back(&node);
  }
  return places.empty() ? nullptr : m.random.pick(places);
}

std::string branch_condition(Mutation& m, const Node& place) {
  return holds_barrier(top_level_of(place)) ? uniform_condition_at(m, place)
                                            : condition_at(m, place);
}

std::string branch_value(Mutation& m, Numeric type, const Node& place) {
  return holds_barrier(top_level_of(place)) ? uniform_value_of(m, type, place)
                                            : value_of(m, type, place);
}

void surround_loop(Mutation& m, const Node& loop, const std::string& before,
                   const std::string& after) {
  std::string init;
  if (loop.kind == Kind::for_ && loop[0].kind != Kind::absent) {
    init = m.text(loop[0]) + "\n";
    m.replace(loop[0], ";");
  }
  m.wrap(loop, "{\n" + init + before + "\n", after + "\n}");
}

std::optional<std::string> forwarded_arguments(const Node& function) {
  std::vector<std::string> names;
  for (const Node* parameter : parameters_of(function)) {
    if (parameter->name.empty() || !parameter->editable) return std::nullopt;
    names.push_back(parameter->name);
  }
  return join(names, ", ");
}

}  // namespace clstress::control_flow
