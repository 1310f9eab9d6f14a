// Follows a scalar store with a vector load and store that cover it and overlap each other.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  kernel void k(global int *p) {
//     p[0] = 1;
//     vstore3(vload3(0, &p[0]) + p[0], 0, &p[0] + 1);
//   }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool overlapping_vector_move(Mutation& m) {
  const std::optional<Store> store = pick_store(m, [](const Store& found) {
    return !found.type.is_vector() && !found.target.type->is_volatile;
  });
  if (!store) return false;
  const int width = m.random.pick({2, 3, 3, 4, 8, 16});
  const int shift = m.random.between(1, width - 1);
  m.insert_after(store->statement,
                 fmt::format("vstore{0}(vload{0}(0, &{1}) {2} {1}, 0, &{1} + {3});", width,
                             m.text(store->target), mixing_operator(m, store->type), shift));
  return true;
}

}  // namespace clstress::rmw_alias
