// Passes new structs by value to a function that returns one of them.
//
// before: kernel void k(global int *p) { *p = 1; }
// after:  struct shape1 { float f0; };
//   struct shape1 either1(struct shape1 a, int first, struct shape1 b) { return first ? a : b; }
//   kernel void k(global int *p) { struct shape1 chosen1 = {.f0 = FLT_MAX};
//   chosen1 = either1(chosen1, p[get_global_id(0)] != 11, (struct shape1){(-1.0f)});
//   p[get_global_id(0)] += ((int)chosen1.f0); *p = 1; }
#include "mutators/families/types/aggregate.hpp"

namespace clstress::types {

bool pass_struct_by_value(Mutation& m) {
  const Node* place = m.pick_place();
  if (place == nullptr) return false;
  const Aggregate shape = any_aggregate(m, 1);
  const std::string function = m.fresh("either");
  m.declare_above(*place,
                  fmt::format("{0}\n{1} {2}({1} a, int first, {1} b) {{ return first ? a : b; }}",
                              shape.definitions, shape.name, function));

  const std::string name = m.fresh("chosen");
  std::string code =
      fmt::format("{} {} = {};\n", shape.name, name, initialiser_at(m, shape, *place));
  const std::string other = initialiser_at(m, shape, *place);
  code += fmt::format("{0} = {1}({0}, {2}, ({3}){4});\n", name, function, condition_at(m, *place),
                      shape.name, other);
  code += keep_leaf_alive(m, shape, name, *place);
  m.insert_before(*place, code);
  return true;
}

}  // namespace clstress::types
