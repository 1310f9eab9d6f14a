// Replaces a store by a loop that copies the value's bytes.
//
// before: kernel void k(global int *p) { p[0] = 7; }
// after:  kernel void k(global int *p) {
//     int whole1 = 7;
//     __global uchar *bytes1 = (__global uchar *)&p[0];
//     for (int i1 = 0; i1 < 4; ++i1) bytes1[i1] = ((uchar *)&whole1)[i1];
//   }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {

bool store_byte_by_byte(Mutation& m) {
  const std::optional<Store> store = pick_store(m, [](const Store& found) {
    return is_plain(found) && found.type.bytes() > 1 && !found.target.type->is_volatile;
  });
  if (!store) return false;
  const std::string whole = m.fresh("whole");
  const std::string bytes = m.fresh("bytes");
  const std::string i = m.fresh("i");
  // The padding of a 3-element vector has no value to copy.
  const unsigned count = store->type.bits / 8 * store->type.width;
  const std::string header = m.random.chance(0.5)
                                 ? fmt::format("int {0} = 0; {0} < {1}; ++{0}", i, count)
                                 : fmt::format("int {0} = {1}; {0} >= 0; --{0}", i, count - 1);
  const std::string view = view_type(*store, {ScalarKind::unsigned_integer, 8});
  m.replace_statement(
      store->statement,
      fmt::format("{0} {1} = {2};\n{3}{4} = ({3}){5};\nfor ({6}) {4}[{7}] = ((uchar *)&{1})[{7}];",
                  store->type.name(), whole, m.text(store->value), view, bytes,
                  address_of(m, *store), header, i));
  return true;
}

}  // namespace clstress::rmw_alias
