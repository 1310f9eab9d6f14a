// Adds a struct that mixes narrow and wide fields to a kernel's arguments.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  struct settings1 { float field1; ushort field2; };
//   kernel void k(struct settings1 arg1, global int *p) {
//     p[get_global_id(0)] += ((int)arg1.field1);
//     p[get_global_id(0)] += ((int)arg1.field2);
//     p[0] = 1;
//   }
#include "mutators/families/arg_order/argument_position.hpp"

namespace clstress::arg_order {

bool add_padded_struct_argument(Mutation& m) {
  const std::optional<ArgumentPosition> position = pick_position(m);
  if (!position) return false;
  const std::string tag = m.fresh("settings");
  const std::string name = m.fresh("arg");
  Arguments arguments{{fmt::format("struct {} {}", tag, name)}, {}};
  std::string fields;
  bool narrow = m.random.chance(0.5);
  for (int count = m.random.between(2, 5); count > 0; --count, narrow = !narrow) {
    Numeric type = narrow ? small_scalar(m) : argument_scalar(m);
    if (!narrow) type.width = m.random.pick({1U, 1U, 2U, 3U, 3U, 4U});
    const std::string field = m.fresh("field");
    const bool is_array = narrow && m.random.chance(0.3);
    fields += fmt::format("{} {}{}; ", type.name(), field, is_array ? "[3]" : "");
    std::string value = name + "." + field;
    if (is_array) value += fmt::format("[{} % 3]", value_of(m, uint_type, position->place));
    arguments.uses.push_back(use_of(m, *position, value, type));
  }
  const std::string attribute =
      m.one_of({"", "", "", "__attribute__((packed)) ", "__attribute__((aligned(32))) "});
  m.declare_above(position->kernel, fmt::format("struct {}{} {{ {}}};", attribute, tag, fields));
  add_arguments(m, *position, arguments);
  return true;
}

}  // namespace clstress::arg_order
