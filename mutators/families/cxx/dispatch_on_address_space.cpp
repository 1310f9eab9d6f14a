// Loads through overloads or specialisations for each address space. All but the one for the
// object's own space give another value.
//
// options: -cl-std=CLC++
// before: kernel void k(global int *p) { *p = p[1]; }
// after:  int load1(const __private int *p) { return 0; }
//   int load1(const __global int *p) { return *p; }
//   int load1(const __constant int *p) { return 0; }
//   int load1(const __local int *p) { return 0; }
//   kernel void k(global int *p) { *p = load1(&p[1]); }
#include "mutators/families/cxx/choices.hpp"

namespace clstress::cxx {

bool dispatch_on_address_space(Mutation& m) {
  const Node* object = m.pick([](const Node& node) {
    return is_bindable(node) && node.is_read && node.type->space != Space::generic;
  });
  if (object == nullptr) return false;
  const std::string name = m.fresh("load");
  const std::string& type = object->type->name;
  const bool specialises = m.random.chance(0.5);
  std::string code = specialises ? fmt::format("template <class T> struct {}_of;\n", name) : "";
  for (const Space space : {Space::private_, Space::global, Space::constant, Space::local}) {
    const std::string qualifier = space == Space::private_ ? "__private " : space_prefix(space);
    const std::string function =
        fmt::format("{} {}(const {}{} *p) {{ return {}; }}", type, specialises ? "from" : name,
                    qualifier, type, space == object->type->space ? "*p" : "0");
    code += specialises ? fmt::format("template <class T> struct {}_of<{}T> {{ static {} }};\n",
                                      name, qualifier, function)
                        : function + "\n";
  }
  if (specialises) {
    code += fmt::format("template <class T> {0} {1}(T *p) {{ return {1}_of<T>::from(p); }}", type,
                        name);
  }
  m.declare_above(*object, code);
  m.wrap(*object, name + "(&", ")");
  return true;
}

}  // namespace clstress::cxx
