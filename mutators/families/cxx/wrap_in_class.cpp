// Carries a value in a temporary object: through a copy, a move, a base class or a conversion.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = p[1]; }
// after:  struct Box1 { int held; explicit Box1(int x) : held(x) {}
//     operator int() const { return held; } };
//   kernel void k(global int *p) { *p = static_cast<int>(Box1(p[1])); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool wrap_in_class(Mutation& m) {
  struct Form {
    std::string_view declaration, before, after;
  };
  constexpr std::array<Form, 4> forms{{
      {"struct @ {\n  # held;\n  explicit @(# x) : held(x) {}\n"
       "  operator #() const { return held; }\n};",
       "static_cast<#>(@(", "))"},
      {"struct @ {\n  char copies = 0;\n  # held;\n  @(# x) : held(x) {}\n"
       "  @(const @ &other) : copies(other.copies + 1), held(other.held) {}\n"
       "  @ copy() const { return *this; }\n  static # open(@ box) { return box.held; }\n};",
       "@::open(@(", ").copy())"},
      {"struct @ {\n  # held[2];\n  @(# x) : held{x, x} {}\n"
       "  @(@ &&other) : @(other.held[1]) { other.held[0] = 0; }\n"
       "  @ moved() && { return static_cast<@ &&>(*this); }\n};",
       "static_cast<#>(@(", ").moved().held[0])"},
      {"struct @Tag { short tag = 1; };\ntemplate <class T> struct @Base {\n  T held;\n"
       "  T get() const { return held; }\n};\n"
       "struct @ : @Tag, @Base<#> {\n  @(# x) : @Base<#>{x} {}\n};",
       "@(", ").get()"},
  }};
  const Node* value = pick_passable_value(m);
  if (value == nullptr) return false;
  const std::string name = m.fresh("Box");
  const auto filled = [&](std::string_view text) {
    return replace_all(replace_all(text, "@", name), "#", numeric_type(*value).name());
  };
  const Form& form = forms.at(m.random.below(forms.size()));
  m.declare_above(*value, filled(form.declaration));
  m.wrap(*value, filled(form.before), filled(form.after));
  return true;
}

}  // namespace clstress::cxx
