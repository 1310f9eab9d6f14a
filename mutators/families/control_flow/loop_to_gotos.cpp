// Spells a loop, with its breaks and continues, as labels and gotos.
//
// before: kernel void k(global int *p) { while (p[0]) p[0]--; }
// after:  kernel void k(global int *p) { { top1: if (!(p[0])) goto done1; p[0]--; next1: ; goto
//   top1; done1:; } }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool loop_to_gotos(Mutation& m) {
  const Node* loop = pick_loop(m);
  if (loop == nullptr) return false;
  const Node& body = *body_of(*loop);
  const std::string top = m.fresh("top");
  const std::string next = m.fresh("next");
  const std::string done = m.fresh("done");
  std::vector<Edit> jumps;
  for (const Node& node : subtree(body)) {
    if ((node.kind != Kind::break_ && node.kind != Kind::continue_) || target_of_jump(node) != loop)
      continue;
    if (!node.editable) return false;
    jumps.push_back({node.range, "goto " + (node.kind == Kind::break_ ? done : next) + ";"});
  }
  const std::optional<std::string> work = edited_text(m.program.source, body.range, jumps);
  if (!work) return false;

  const auto part = [&](std::size_t index) {
    return (*loop)[index].kind == Kind::absent ? "" : m.text((*loop)[index]);
  };
  const bool is_for = loop->kind == Kind::for_;
  const std::string condition = part(loop->kind == Kind::while_ ? 0 : 1);
  const std::string test =
      condition.empty() ? "" : fmt::format("if (!({})) goto {};\n", condition, done);
  const bool tests_last = loop->kind == Kind::do_;
  m.replace_statement(
      *loop, fmt::format("{{\n{}\n{}:\n{}{}\n{}: {};\n{}goto {};\n{}:;\n}}", is_for ? part(0) : "",
                         top, tests_last ? "" : test, *work, next, is_for ? part(2) : "",
                         tests_last ? test : "", top, done));
  return true;
}

}  // namespace clstress::control_flow
