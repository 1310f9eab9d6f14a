// Repeats a statement by a recursive template, or by a fold over a parameter pack.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p += 2; }
// after:  template <int... N, class F> void repeat1(F f) { (((void)N, f()), ...); }
//   kernel void k(global int *p) { repeat1<0, 1, 2>([&] { *p += 2; }); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool repeat_by_template(Mutation& m) {
  const Node* statement = m.pick(is_nestable);
  if (statement == nullptr) return false;
  const std::string name = m.fresh("repeat");
  const bool folds = m.random.chance(0.5);
  m.declare_above(
      *statement,
      folds ? fmt::format("template <int... N, class F> void {}(F f) {{ (((void)N, f()), ...); }}",
                          name)
            : fmt::format("template <int N, class F> void {0}(F &&f) {{\n  f();\n  if constexpr (N "
                          "> 1) {0}<N - 1>(f);\n}}",
                          name));
  const std::string count = folds ? "0, 1, 2" : m.one_of({"2", "3", "8"});
  m.replace_statement(*statement,
                      fmt::format("{}<{}>([&] {{ {} }});", name, count, m.text(*statement)));
  return true;
}

}  // namespace clstress::cxx
