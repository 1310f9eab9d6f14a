// Accumulates a value in a __global variable or array, of the program or static in a function.
//
// before: kernel void k(global int *p, int x) { *p = x; }
// after:  __global int total1;
//   kernel void k(global int *p, int x) { *p = (total1 += x); }
// options after: -cl-std=CL2.0
#include "mutators/families/opencl_2/features.hpp"

namespace clstress::opencl_2 {

bool keep_in_program_variable(Mutation& m) {
  const Node* value = pick_operand(m);
  if (value == nullptr || !enable_globals(m)) return false;
  const Numeric type = numeric_type(*value);
  const std::string name = m.fresh("total");
  const unsigned length = m.random.pick({0U, 0U, 1U, 3U, 100U});
  std::string declaration =
      fmt::format("__global {}{} {}", m.one_of({"", "", "volatile "}), type.name(), name);
  std::string cell = name;
  if (length > 0) {
    declaration += fmt::format("[{}]", length);
    cell += fmt::format("[{}]", index_below(m, length, *place_of(*value)));
  }
  if (m.random.chance(0.6)) {
    const std::string first = constant_of(m, type);
    declaration += " = " + (length > 0 ? "{" + first + "}" : first);
  }
  const Node& function = *enclosing(*value, Kind::function);
  if (!function.is_inline && m.random.chance(0.3)) {
    m.declare_first_in(function, "static " + declaration + ";");
  } else {
    m.declare_above(function, m.one_of({"", "static "}) + declaration + ";");
  }
  m.wrap(*value, fmt::format("({} += ", cell), ")");
  return true;
}

}  // namespace clstress::opencl_2
