// Loads before a store, and stores after it, through a pointer that is the store's own or another
// buffer's: only run time tells which.
//
// before: kernel void k(global int *p, int n) { p[0] = n; }
// after:  kernel void k(global int *p, int n) {
//     __global int *alias1 = (n & 1) ? &p[0] : (__global int *)p;
//     int old1 = *alias1;
//     p[0] = n;
//     *alias1 += old1;
//   }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool rmw_through_alias(Mutation& m) {
  const std::optional<Store> store = pick_store(m);
  const Node* other = store ? pick_possible_alias(m, *store) : nullptr;
  if (other == nullptr) return false;
  const std::string alias = m.fresh("alias");
  const std::string old = m.fresh("old");
  const std::string condition = condition_at(m, store->statement);
  m.insert_before(store->statement,
                  fmt::format("{} = {} ? {} : ({}){};\n{} {} = *{};", pointer_like(*store, alias),
                              operand(condition), address_of(m, *store), pointer_like(*store, ""),
                              other->name, store->type.name(), old, alias));
  m.insert_after(store->statement,
                 fmt::format("*{} {}= {};", alias, mixing_operator(m, store->type), old));
  return true;
}

}  // namespace clstress::rmw_alias
