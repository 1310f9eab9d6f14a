// Keeps a pointer in a private struct, and uses it from there.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  struct span1 { __global int *data1; int offset1; };
//   kernel void k(global int *p) {
//     struct span1 view1;
//     view1.data1 = p;
//     view1.offset1 = p[get_global_id(0)] & 1;
//     (view1.data1 + view1.offset1)[0] = 1;
//   }
#include "mutators/families/address_space/qualifiers.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::address_space {

bool pointer_in_struct(Mutation& m) {
  // The struct is filled before the statement, which must therefore not declare or move the
  // pointer.
  const Node* pointer = m.pick(Kind::reference, [](const Node& node) {
    if (!is_dereferenced_pointer(node) || node.target == nullptr) return false;
    const Node* place = enclosing_statement(node);
    return place != nullptr && is_place(*place) && !is_within(*node.target, *place);
  });
  if (pointer == nullptr) return false;
  const Node& place = *enclosing_statement(*pointer);
  const std::string tag = m.fresh("span");
  const std::string holder = m.fresh("view");
  const std::string data = m.fresh("data");
  const std::string offset = m.fresh("offset");
  const Numeric offset_type = any_integer(m);
  std::vector fields{pointer_type_of(*pointer, data), offset_type.name() + " " + offset};
  m.random.shuffle(fields);
  m.declare_above(place, fmt::format("struct {} {{ {}; {}; }};", tag, fields[0], fields[1]));
  // A volatile struct stays in memory, so the pointer is really stored and loaded.
  const std::string qualifier = m.one_of({"", "volatile ", "volatile "});
  m.insert_before(
      place, fmt::format("{0}struct {1} {2};\n{2}.{3} = {4};\n{2}.{5} = {6} & 1;", qualifier, tag,
                         holder, data, pointer->name, offset, value_of(m, offset_type, place)));
  m.replace(*pointer, fmt::format("({0}.{1} + {0}.{2})", holder, data, offset));
  return true;
}

}  // namespace clstress::address_space
