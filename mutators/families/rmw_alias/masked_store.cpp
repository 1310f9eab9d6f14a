// Makes a store write only the bits of a mask, and keep the others.
//
// before: kernel void k(global uint *p, uint n) { p[0] = 5u; }
// after:  kernel void k(global uint *p, uint n) { p[0] = (p[0] & ~n) | (5u & n); }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool masked_store(Mutation& m) {
  const std::optional<Store> store = pick_store(m, is_plain);
  if (!store) return false;
  const std::string mask = m.random.chance(0.5) ? value_of(m, store->type, store->statement)
                                                : constant_of(m, store->type);
  const std::string old = m.text(store->target);
  const std::string value = stored_value(m, *store);
  if (store->type.is_float()) {
    m.replace(store->value, fmt::format("bitselect({}, {}, {})", old, value, mask));
  } else if (m.random.chance(0.5)) {
    m.replace(store->value, fmt::format("({0} & ~{2}) | ({1} & {2})", old, value, mask));
  } else {
    m.replace(store->value, fmt::format("{0} ^ (({0} ^ {1}) & {2})", old, value, mask));
  }
  return true;
}

}  // namespace clstress::rmw_alias
