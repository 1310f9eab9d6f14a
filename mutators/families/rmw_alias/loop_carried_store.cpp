// Makes a store in a loop depend on, and then update, what the previous iteration stored.
//
// before: kernel void k(global int *p) { for (int i = 0; i < 4; ++i) { p[i] = i; } }
// after:  kernel void k(global int *p) {
//     __global int *previous1 = 0;
//     for (int i = 0; i < 4; ++i) {
//       p[i] = i;
//       if (previous1) { p[i] += *previous1; *previous1 ^= p[i]; }
//       previous1 = &p[i];
//     }
//   }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool loop_carried_store(Mutation& m) {
  const std::optional<Store> store = pick_store(m, [](const Store& found) {
    const Node* loop = enclosing_loop(found.statement);
    return loop != nullptr && is_place(*loop);
  });
  if (!store) return false;
  const Node* loop = enclosing_loop(store->statement);
  // Declared further out, the pointer also links the last iteration of one run to the next run.
  const Node* outer = enclosing_loop(*loop);
  if (outer != nullptr && is_place(*outer) && m.random.chance(0.5)) loop = outer;

  const std::string previous = m.fresh("previous");
  const std::string forward = mixing_operator(m, store->type);
  const std::string backward = mixing_operator(m, store->type);
  m.insert_after(store->statement,
                 fmt::format("if ({0}) {{ {1} {2}= *{0}; *{0} {3}= {1}; }}\n{0} = &{1};", previous,
                             m.text(store->target), forward, backward));
  m.insert_before(*loop, pointer_like(*store, previous) + " = 0;");
  return true;
}

}  // namespace clstress::rmw_alias
