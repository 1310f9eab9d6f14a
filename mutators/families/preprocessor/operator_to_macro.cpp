// Spells an operation by macros that forward their arguments or take the operator as one.
//
// before: kernel void k(global int *p) { *p = *p + 1; }
// after:  #define APPLY1(a, b) ((a) + (b))
//   kernel void k(global int *p) { *p = APPLY1(*p, 1); }
#include "language/scopes.hpp"
#include "mutators/families/preprocessor/macro_text.hpp"
#include "mutators/mutation.hpp"

namespace clstress::preprocessor {

bool operator_to_macro(Mutation& m) {
  const Node* operation = m.pick(Kind::binary, [](const Node& node) {
    return node.name != "," && node[0].editable && node[1].editable && place_of(node) != nullptr;
  });
  if (operation == nullptr || !as_macro_text(m.text(*operation))) return false;
  // Only parentheses keep a comma within one argument.
  const auto argument = [&](const Node& side) {
    return contains_kind(side, Kind::initialiser_list) || contains_kind(side, Kind::conditional)
               ? "(" + m.text(side) + ")"
               : m.text(side);
  };
  std::string name = m.fresh("APPLY");
  const bool takes_operator = m.random.chance(0.5);
  m.declare_above(*operation,
                  takes_operator
                      ? fmt::format("\n#define {}(a, op, b) ((a) op (b))\n", name)
                      : fmt::format("\n#define {}(a, b) ((a) {} (b))\n", name, operation->name));
  if (m.random.chance(0.4)) {
    const std::string forwarder = m.fresh("FORWARD");
    m.declare_above(*operation, fmt::format("\n#define {} {}\n", forwarder, name));
    name = forwarder;
  }
  m.replace(*operation,
            fmt::format("{}({}, {}{})", name, argument((*operation)[0]),
                        takes_operator ? operation->name + ", " : "", argument((*operation)[1])));
  return true;
}

}  // namespace clstress::preprocessor
