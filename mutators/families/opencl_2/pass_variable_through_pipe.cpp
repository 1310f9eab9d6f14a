// Reads a variable, which may be a struct, from a new pipe, or writes it to one.
//
// before: kernel void k(global int *p, int x) { *p = x; }
// after:  kernel void k(global int *p, int x, read_only pipe int stream1) { read_pipe(stream1, &x);
//   *p = x; }
// options after: -cl-std=CL2.0
#include "mutators/families/opencl_2/features.hpp"

namespace clstress::opencl_2 {

bool pass_variable_through_pipe(Mutation& m) {
  const Node* place = m.pick(is_place_in_kernel);
  if (place == nullptr || !m.enable("__opencl_c_pipes")) return false;
  const Node* variable = m.pick_visible(*place, [](const Node& node) {
    const Type& type = *node.type;
    return (type.is_numeric() || type.is_record()) && type.space != Space::constant &&
           !type.is_const && !type.is_volatile && can_spell(type) && is_initialised(node);
  });
  if (variable == nullptr) return false;
  const bool reads = m.random.chance(0.5);
  const std::string pipe = add_pipe(m, reads, variable->type->name, *place);
  const std::string call =
      fmt::format("{}_pipe({}, &{})", reads ? "read" : "write", pipe, variable->name);
  const std::string query = m.one_of({"num", "max"});
  m.insert_before(*place,
                  m.random.pick({
                      call + ";",
                      fmt::format("if ({} != 0) return;", call),
                      fmt::format("while ({} != 0) {{}}", call),
                      fmt::format("if (get_pipe_{}_packets({}) > 1) {};", query, pipe, call),
                  }));
  return true;
}

}  // namespace clstress::opencl_2
