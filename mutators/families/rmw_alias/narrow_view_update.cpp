// Follows a store with an update of one part of its target, through a pointer to a narrower type.
//
// before: kernel void k(global short *p) { p[0] = 1; }
// after:  kernel void k(global short *p) {
//     p[0] = 1;
//     ((__global uchar *)&p[0])[1] += ((__global uchar *)&p[0])[0];
//   }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool narrow_view_update(Mutation& m) {
  const std::optional<Store> store =
      pick_store(m, [](const Store& found) { return found.type.bytes() > 1; });
  if (!store) return false;
  std::vector<Numeric> narrower;
  for (const char* name :
       {"uchar", "char", "ushort", "short", "uint", "uchar2", "uchar3", "short3"}) {
    const Numeric part = *numeric_of(name);
    if (part.bytes() < store->type.bytes()) narrower.push_back(part);
  }
  const Numeric part = m.random.pick(narrower);
  const unsigned parts = store->type.bytes() / part.bytes();
  const std::string view = fmt::format("(({}){})", view_type(*store, part), address_of(m, *store));
  const std::string written = m.random.chance(0.5) ? small_index(m, store->statement, parts - 1)
                                                   : std::to_string(m.random.below(parts));
  const std::size_t read = m.random.below(parts);
  m.insert_after(store->statement,
                 fmt::format("{0}[{1}] {2}= {0}[{3}];", view, written, m.one_of({"+", "*"}), read));
  return true;
}

}  // namespace clstress::rmw_alias
