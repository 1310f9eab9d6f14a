// Calls any built-in of the target on the values, buffers and images in scope.
//
// before: kernel void k(global float *p, float x) { *p = 1; }
// after:  kernel void k(global float *p, float x) { p[get_global_id(0)] += cbrt(x); *p = 1; }
#include "mutators/families/built_ins/calls.hpp"

namespace clstress::built_ins {

bool call_any_builtin(Mutation& m) {
  const Node* place = m.pick(is_place_outside_blocks);
  if (place == nullptr) return false;
  const std::vector<const Node*> visible = visible_at(*place);
  const auto callee = draw_callee(m, [&](const Callee& drawn) { return can_call(drawn, visible); });
  return callee && insert_call(m, *callee, *place, 0.1);
}

}  // namespace clstress::built_ins
