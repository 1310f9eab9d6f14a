// Makes a store depend on what its target held.
//
// before: kernel void k(global int *p, int n) { p[0] = n; }
// after:  kernel void k(global int *p, int n) { p[0] = p[0] ^ n; }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool store_to_rmw(Mutation& m) {
  const std::optional<Store> store = pick_store(m, is_plain);
  if (!store) return false;
  std::string old = m.text(store->target);
  if (m.random.chance(0.7)) {
    const std::string scramble = mixing_operator(m, store->type);
    old = fmt::format("({} {} {})", old, scramble, value_of(m, store->type, store->statement));
  }
  const std::string mix = mixing_operator(m, store->type);
  m.replace(store->value, fmt::format("{} {} {}", old, mix, stored_value(m, *store)));
  return true;
}

}  // namespace clstress::rmw_alias
