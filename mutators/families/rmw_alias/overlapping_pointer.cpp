// Updates a store's target from a second pointer at a small offset from it, which may be 0.
//
// before: kernel void k(global int *p, uint n) { p[0] = 1; }
// after:  kernel void k(global int *p, uint n) {
//     __global int *overlap1 = &p[0] + (n & 1);
//     p[0] = 1;
//     overlap1[1] *= overlap1[0];
//     p[0] *= overlap1[1];
//   }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool overlapping_pointer(Mutation& m) {
  const std::optional<Store> store = pick_store(m);
  if (!store) return false;
  const std::string overlap = m.fresh("overlap");
  const unsigned reach = m.random.pick({1U, 3U});
  const std::string distance = small_index(m, store->statement, reach);
  m.insert_before(store->statement, fmt::format("{} = {} + {};", pointer_like(*store, overlap),
                                                address_of(m, *store), distance));
  const std::string outward = mixing_operator(m, store->type);
  const std::string inward = mixing_operator(m, store->type);
  m.insert_after(store->statement, fmt::format("{0}[1] {1}= {0}[0];\n{2} {3}= {0}[1];", overlap,
                                               outward, m.text(store->target), inward));
  return true;
}

}  // namespace clstress::rmw_alias
