// Makes a function call itself, directly or through another.
//
// before: kernel void k(global int *p, int n) { p[0]++; }
// after:  kernel void k(global int *p, int n) { if (n < 1) { k(p, n); } p[0]++; }
#include "mutators/families/control_flow/statements.hpp"

namespace clstress::control_flow {

bool add_recursion(Mutation& m) {
  const Node* place = m.pick_place([](const Node& node) { return top_level_of(node).editable; });
  if (place == nullptr) return false;
  const Node& function = top_level_of(*place);
  const std::optional<std::string> arguments = forwarded_arguments(function);
  if (!arguments || !can_spell(*function.type)) return false;

  std::string callee = function.name;
  if (m.random.chance(0.4)) {
    callee = m.fresh("relay");
    const std::string head =
        fmt::format("{}({})", declare(*function.type, callee), m.text(function.list_range));
    m.declare_above(function, head + ";");
    m.insert(function.range.end,
             fmt::format("\n\n{} {{ {}{}({}); }}", head,
                         function.type->kind == TypeKind::void_ ? "" : "return ", function.name,
                         *arguments));
  }
  const std::string call = fmt::format("{}({})", callee, *arguments);
  const std::optional<Numeric> result = numeric_of(*function.type);
  const std::string statement = result ? keep_alive(m, call, *result, *place) : call + ";";
  m.insert_before(*place, fmt::format("if ({}) {{\n{}\n}}", condition_at(m, *place), statement));
  return true;
}

}  // namespace clstress::control_flow
