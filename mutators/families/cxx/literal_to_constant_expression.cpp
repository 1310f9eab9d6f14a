// Has the compiler compute an integer, by a recursive template or constexpr function.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = 5; }
// after:  template <int N> struct Count1 {
//     enum : int { value = Count1<N / 2>::value * 2 + N % 2 }; };
//   template <> struct Count1<0> { enum : int { value = 0 }; };
//   kernel void k(global int *p) { *p = int(Count1<5>::value); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool literal_to_constant_expression(Mutation& m) {
  const Node* literal = pick_value(m, [](const Node& node) {
    return node.kind == Kind::literal && node.value && node.type->name == "int";
  });
  if (literal == nullptr) return false;
  const std::string name = m.fresh("Count");
  const std::string counter = m.one_of(
      {"template <int N> struct NAME { enum : int { value = NAME<N / 2>::value * 2 + N % 2 }; };\n"
       "template <> struct NAME<0> { enum : int { value = 0 }; };",
       "template <int N> struct NAME {\n"
       "  static constexpr int of(int n) { return n == 0 ? 0 : of(n / 2) * 2 + n % 2; }\n"
       "  static constexpr int value = of(N);\n};"});
  m.declare_above(*literal, replace_all(counter, "NAME", name));
  m.replace(*literal, fmt::format("int({}<{}>::value)", name, *literal->value));
  return true;
}

}  // namespace clstress::cxx
