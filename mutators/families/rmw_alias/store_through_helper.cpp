// Moves a store into a helper that takes the target's address.
//
// before: kernel void k(global int *p) { p[0] += 2; }
// after:  void store1(__global int *to1, int value1) { *to1 += value1; }
//   kernel void k(global int *p) { store1(&p[0], 2); }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool store_through_helper(Mutation& m) {
  // `x += a * b` may be contracted to one rounding, which a call in between would prevent.
  const std::optional<Store> store = pick_store(m, [](const Store& found) {
    const std::optional<Numeric> given = numeric_of(*found.value.converted);
    return is_plain(found) || (!found.type.is_float() && given && !given->is_float());
  });
  if (!store) return false;
  const Numeric given = is_plain(*store) ? store->type : *numeric_of(*store->value.converted);
  const std::string helper = m.fresh("store");
  const std::string to = m.fresh("to");
  const std::string value = m.fresh("value");
  const std::string attribute =
      m.one_of({"", "", "__attribute__((noinline)) ", "__attribute__((always_inline)) "});
  m.declare_above(store->statement, fmt::format("{}void {}({}, {} {}) {{ *{} {} {}; }}", attribute,
                                                helper, pointer_like(*store, to), given.name(),
                                                value, to, store->assignment.name, value));
  m.replace_statement(store->statement, fmt::format("{}({}, {});", helper, address_of(m, *store),
                                                    m.text(store->value)));
  return true;
}

}  // namespace clstress::rmw_alias
