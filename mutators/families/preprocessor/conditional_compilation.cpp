// Puts a statement under an #if that holds on every conforming compiler.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  kernel void k(global int *p) { {
//   #if CHAR_BIT == 8
//   *p = 1;
//   #else
//   #error CHAR_BIT == 8
//   #endif
//   } }
#include "mutators/mutation.hpp"

namespace clstress::preprocessor {

bool conditional_compilation(Mutation& m) {
  const Node* statement =
      m.pick_place([](const Node& node) { return node.kind != Kind::declaration; });
  if (statement == nullptr) return false;
  const std::string truth = m.one_of(
      {"CHAR_BIT == 8", "CL_VERSION_1_0 == 100", "defined(FLT_MAX) && FLT_RADIX == 2",
       "INT_MIN < -INT_MAX", "ULONG_MAX > UINT_MAX", "SHRT_MAX >> 14 == 1", "FLT_MANT_DIG == 24",
       "-1 > 0u", "__LINE__ > 0 || 1 / 0", "(2 || 0) + (0 ? 5 : 1) == 2"});
  // The braces keep the directives together when the statement around them is copied.
  m.wrap(*statement, fmt::format("{{\n#if {}\n", truth),
         fmt::format("\n#else\n#error {}\n#endif\n}}", truth));
  return true;
}

}  // namespace clstress::preprocessor
