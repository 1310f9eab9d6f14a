// Repeats a branch, a loop or an update many times over, as unrolling by hand does.
//
// before: kernel void k(global int *p) { p[0] *= p[1]; }
// after:  kernel void k(global int *p) { p[0] *= p[1]; p[0] *= p[1]; p[0] *= p[1]; p[0] *= p[1]; }
#include "mutators/families/growth/chain.hpp"

namespace clstress::growth {
namespace {

// Plain assignments are left out: all but the last copy would be dead.
bool accumulates(const Node& statement) {
  if (statement.kind != Kind::expression_statement) {
    return statement.is_loop() || statement.kind == Kind::if_ || statement.kind == Kind::switch_;
  }
  return statement[0].has_side_effects && statement[0].name != "=";
}

}  // namespace

bool repeat_statement_run(Mutation& m) {
  constexpr std::uint32_t longest_statement = 400;
  const Node* statement = m.pick_place([](const Node& node) {
    return node.range.size() <= longest_statement && accumulates(node) && !has_jumps(node);
  });
  if (statement == nullptr) return false;
  const std::string once = m.text(*statement);
  if (once.find('#') != std::string::npos)
    return false;  // A preprocessor directive may be invalid if repeated.
  std::string run = once;
  for (int copies = growth_factor(m, 64); copies > 1; --copies) run += "\n" + once;
  m.replace_statement(*statement, run);
  return true;
}

}  // namespace clstress::growth
