// Passes a value through a function template, by value or by one of the kinds of reference.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = p[1]; }
// after:  template <class T> T pass1(T &&x) { return static_cast<T &&>(x); }
//   kernel void k(global int *p) { *p = pass1(static_cast<int>(p[1])); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool pass_through_template(Mutation& m) {
  const Node* value = pick_passable_value(m);
  if (value == nullptr) return false;
  const std::string name = m.fresh("pass");
  const std::string attribute = inlining_attribute(m);
  const std::string function =
      m.one_of({"T NAME(T x) { return x; }", "auto NAME(const T &x) { return x; }",
                "T NAME(T &&x) { return static_cast<T &&>(x); }",
                "auto NAME(T x) -> decltype(T()) { auto &same = x; return same; }"});
  m.declare_above(*value, "template <class T> " + attribute + replace_all(function, "NAME", name));
  m.wrap(*value, fmt::format("{}(static_cast<{}>(", name, numeric_type(*value).name()), "))");
  return true;
}

}  // namespace clstress::cxx
