// Control flow. A jump enters the statements around its label and skips all others until it is
// there.
#include <algorithm>

#include "language/queries.hpp"
#include "reference/work_item.hpp"

namespace clstress::oracles {

Value WorkItem::call(const Node& function, std::vector<Value> arguments) {
  const Node* body = body_of(function);
  const std::vector<const Node*> parameters = parameters_of(function);
  if (body == nullptr || parameters.size() != arguments.size())
    unknown("a call that does not match a definition");
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    Object& object = object_of(*parameters[i]);
    store({pointer_to(object), object.cells}, arguments[i]);
  }
  const Flow flow = execute(*body);
  end_scope(function);
  if (function.type->kind == TypeKind::void_) return {};
  if (flow != Flow::return_ || returned_.empty()) undefined("a function that returns no value");
  return std::exchange(returned_, {});
}

void WorkItem::end_scope(const Node& scope) {
  for (const Node* child : scope.children) {
    if (child->kind == Kind::declaration) end_scope(*child);
    const auto variable = variables_.find(child);
    if (variable == variables_.end()) continue;
    variable->second->is_alive = false;
    variables_.erase(variable);
  }
}

Value WorkItem::initial_value(const Node& initialiser, const Type& type) {
  if (initialiser.kind != Kind::initialiser_list) {
    if (type.kind == TypeKind::array) unknown("an initialiser without its braces");
    return converted(value_of(initialiser), *initialiser.converted, type);
  }
  std::vector<const Type*> parts;
  if (type.kind == TypeKind::array) parts.assign(type.count, type.element);
  if (type.kind == TypeKind::structure && cells_in(type) != 0) {
    for (const Node* field : fields_of(*type.declaration)) parts.push_back(field->type);
  }
  if (parts.empty() || initialiser.children.size() > parts.size())
    unknown("an initialiser with other braces than its type");
  Value value;
  unsequenced(initialiser.children.size(), [&](std::size_t i) {
    const Node& part = initialiser[i];
    if (part.kind != Kind::initialiser_list && parts[i]->kind != part.converted->kind &&
        !parts[i]->is_scalar() && parts[i]->kind != TypeKind::boolean) {
      unknown("an initialiser without its braces");
    }
    std::ranges::move(initial_value(part, *parts[i]), std::back_inserter(value));
  });
  // The rest is zero, which for a pointer would be null.
  for (const Type* rest : std::span(parts).subspan(initialiser.children.size())) {
    while (rest->kind == TypeKind::array) rest = rest->element;
    if (!rest->is_numeric()) unknown("a pointer or struct that an initialiser leaves out");
  }
  value.resize(cells_in(type));
  return value;
}

void WorkItem::declare(const Node& declared) {
  if (declared.kind != Kind::variable) return;
  Object& object = object_of(declared);
  if (object.space != Space::private_) return;
  for (auto& entry : object.slots) entry.second.cell = {.is_set = false};
  if (declared.children.empty()) return;
  ++open_expressions_;
  store({pointer_to(object), object.cells}, initial_value(declared[0], *declared.type));
  --open_expressions_;
}

Value WorkItem::full_expression(const Node& expression) {
  if (open_expressions_++ == 0) accesses_.clear();
  Value value = value_of(expression);
  --open_expressions_;
  return value;
}

bool WorkItem::holds(const Node& condition) {
  if (condition.kind == Kind::absent) return true;
  if (condition.converted->kind != TypeKind::pointer) lane_of(*condition.converted);
  return is_true(full_expression(condition).at(0));
}

WorkItem::Flow WorkItem::execute(const Node& statement) {
  grid_.spend(1);
  if (sought_ == &statement) sought_ = nullptr;
  if (sought_ != nullptr && !is_within(*sought_, statement)) return Flow::next;
  return execute_here(statement);
}

WorkItem::Flow WorkItem::execute_here(const Node& statement) {
  switch (statement.kind) {
    case Kind::block: return execute_block(statement);
    case Kind::if_: return execute_if(statement);
    case Kind::for_:
    case Kind::while_:
    case Kind::do_: return execute_loop(statement);
    case Kind::switch_: return execute_switch(statement);
    case Kind::case_:
    case Kind::default_:
    case Kind::label:
    case Kind::attributed: return execute(*statement.children.back());
    case Kind::break_: return Flow::break_;
    case Kind::continue_: return Flow::continue_;
    case Kind::goto_: sought_ = statement.target; return Flow::goto_;
    case Kind::return_:
      returned_ = statement.children.empty() ? Value{} : full_expression(statement[0]);
      return Flow::return_;
    case Kind::declaration:
      for (const Node* declared : statement.children) declare(*declared);
      return Flow::next;
    case Kind::expression_statement: full_expression(statement[0]); return Flow::next;
    case Kind::empty:
    case Kind::absent: return Flow::next;
    default: unknown("a statement of a kind that is not evaluated");
  }
}

WorkItem::Flow WorkItem::execute_block(const Node& block) {
  grid_.entered.insert(&block);
  Flow flow = Flow::next;
  for (std::size_t i = 0; i < block.children.size() && flow == Flow::next;) {
    flow = execute(block[i++]);
    if (flow == Flow::goto_ && is_within(*sought_, block))
      std::tie(flow, i) = std::pair(Flow::next, 0);
  }
  end_scope(block);
  return flow;
}

WorkItem::Flow WorkItem::execute_if(const Node& statement) {
  const bool takes_first =
      sought_ != nullptr ? is_within(*sought_, statement[1]) : holds(statement[0]);
  if (takes_first) return execute(statement[1]);
  return statement.children.size() > 2 ? execute(statement[2]) : Flow::next;
}

WorkItem::Flow WorkItem::execute_loop(const Node& loop) {
  const bool is_for = loop.kind == Kind::for_;
  const Node& condition = loop[loop.kind == Kind::while_ ? 0 : 1];
  const std::uint64_t outer = path_;
  if (is_for) execute(loop[0]);
  Flow flow = Flow::next;
  bool is_entered = sought_ != nullptr || loop.kind == Kind::do_;
  for (std::uint64_t round = 0; std::exchange(is_entered, false) || holds(condition); ++round) {
    path_ = path_through(outer, round);
    flow = execute(*body_of(loop));
    if (flow != Flow::next && flow != Flow::continue_) break;
    if (is_for && loop[2].kind != Kind::absent) full_expression(loop[2]);
  }
  path_ = outer;
  end_scope(loop);
  return flow == Flow::break_ || flow == Flow::continue_ ? Flow::next : flow;
}

WorkItem::Flow WorkItem::execute_switch(const Node& statement) {
  if (sought_ == nullptr) {
    const Lane lane = lane_of(*statement[0].converted);
    const Cell chosen = full_expression(statement[0]).at(0);
    const Node* found = nullptr;
    for (const Node& label : subtree(statement[1])) {
      if ((label.kind != Kind::case_ && label.kind != Kind::default_) ||
          enclosing(label, Kind::switch_) != &statement)
        continue;
      if (label.kind == Kind::default_
              ? found == nullptr
              : converted(value_of(label[0]).at(0), lane_of(*label[0].converted), lane).bits ==
                    chosen.bits) {
        found = &label;
      }
    }
    if (found == nullptr) return Flow::next;
    sought_ = found;
  }
  const Flow flow = execute(statement[1]);
  return flow == Flow::break_ ? Flow::next : flow;
}

}  // namespace clstress::oracles
