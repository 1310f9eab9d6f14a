// Makes some of a kernel's by-value arguments arrive as one struct.
//
// before: kernel void k(char a, global int *p, int b) { p[0] = a + b; }
// after:  struct parameters1 { char a; int b; };
//   kernel void k(global int *p, struct parameters1 packed1) {
//     char a = packed1.a; int b = packed1.b; p[0] = a + b;
//   }
#include "mutators/families/arg_order/argument_position.hpp"

namespace clstress::arg_order {

bool pack_arguments_into_struct(Mutation& m) {
  const Node* chosen = m.pick(is_changeable_value_parameter);
  if (chosen == nullptr) return false;
  const Node& kernel = *chosen->parent;
  if (declarations_of(kernel).size() > 1 || !has_room(kernel)) return false;
  const std::string tag = m.fresh("parameters");
  const std::string packed = m.fresh("packed");
  std::vector<std::string> kept;
  std::vector<std::string> fields;
  std::vector<std::string> unpacking;
  for (const Node* parameter : parameters_of(kernel)) {
    if (!parameter->editable) return false;
    if (parameter != chosen &&
        !(is_changeable_value_parameter(*parameter) && m.random.chance(0.7))) {
      kept.push_back(m.text(*parameter));
      continue;
    }
    const std::string& name = parameter->name;
    fields.push_back(declare(unqualified(*parameter->type), name) + ";");
    unpacking.push_back(fmt::format("{} = {}.{};", declare(*parameter->type, name), packed, name));
  }
  m.random.shuffle(fields);
  const auto position = static_cast<std::ptrdiff_t>(m.random.below(kept.size() + 1));
  kept.insert(kept.begin() + position, fmt::format("struct {} {}", tag, packed));
  m.declare_above(kernel, fmt::format("struct {} {{ {} }};", tag, join(fields, " ")));
  m.replace(kernel.list_range, join(kept, ", "));
  m.declare_first_in(kernel, join(unpacking, "\n"));
  return true;
}

}  // namespace clstress::arg_order
