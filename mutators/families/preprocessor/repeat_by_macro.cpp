// Repeats a statement by nested macros, as kernels unrolled by hand do.
//
// before: kernel void k(global int *p) { p[0]++; }
// after:  #define STEP1 do { p[0]++; } while (0)
//   #define TWICE1 STEP1; STEP1
//   kernel void k(global int *p) { { TWICE1; } }
#include "mutators/families/preprocessor/macro_text.hpp"
#include "mutators/operands.hpp"

namespace clstress::preprocessor {

bool repeat_by_macro(Mutation& m) {
  const Node* statement =
      m.pick([](const Node& node) { return node.range.size() < 200 && is_nestable(node); });
  if (statement == nullptr) return false;
  const std::optional<std::string> step = as_macro_text(m.text(*statement));
  if (!step) return false;
  std::string name = m.fresh("STEP");
  std::string macros = fmt::format("\n#define {} do {{ {} }} while (0)\n", name, *step);
  for (int levels = m.random.between(1, 4); levels > 0; --levels) {
    const std::string twice = m.fresh("TWICE");
    macros += fmt::format("#define {0} {1}; {1}\n", twice, name);
    name = twice;
  }
  m.declare_above(*statement, macros);
  m.replace_statement(*statement, "{ " + name + "; }");
  return true;
}

}  // namespace clstress::preprocessor
