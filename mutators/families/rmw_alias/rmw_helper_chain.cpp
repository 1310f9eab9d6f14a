// Follows a store with a chain of helpers that update the same memory. Each calls the one before it
// twice, so a compiler that inlines them all doubles its work with every link.
//
// before: kernel void k(global uint *p) { p[0] = 1; }
// after:  void update1(__global uint *words1, uint at1) {
//     words1[at1 & 15] = words1[(at1 + 1) & 15] * 3u - at1;
//   }
//   void update2(__global uint *words1, uint at1) {
//     if (words1[at1 & 15] > 4467837u) {
//       update1(words1, at1 + 1);
//       update1(words1, words1[at1 & 15]);
//     }
//   }
//   kernel void k(global uint *p) {
//     p[0] = 1;
//     update2((__global uint *)&p[0], 0);
//   }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {
namespace {

// Lengths between these two ranges build slowly but finish, which takes time and finds nothing.
int chain_length(Mutation& m) {
  return m.random.chance(0.3) ? m.random.between(20, 28) : m.random.between(1, 9);
}

}  // namespace

bool rmw_helper_chain(Mutation& m) {
  const std::optional<Store> store =
      pick_store(m, [](const Store& found) { return found.type.bytes() >= uint_type.bytes(); });
  if (!store) return false;
  const std::string view = view_type(*store, uint_type);
  const std::string words = m.fresh("words");
  const std::string at = m.fresh("at");
  const std::string parameters = fmt::format("({}{}, uint {})", view, words, at);
  const int mask = m.random.pick({15, 63, 255});
  const std::string cell = fmt::format("{}[{} & {}]", words, at, mask);

  std::string callee = m.fresh("update");
  std::string helpers =
      fmt::format("void {}{} {{ {} = {}[({} + 1) & {}] * 3u {} {}; }}", callee, parameters, cell,
                  words, at, mask, m.one_of({"+", "^", "-"}), at);
  const std::string comparison = m.one_of({"==", "!=", ">"});
  for (int links = chain_length(m); links > 0; --links) {
    const std::string caller = m.fresh("update");
    const int key = m.random.between(1, 1 << 24);
    helpers +=
        fmt::format("\nvoid {0}{1} {{ if ({2} {3} {4}u) {{ {5}({6}, {7} + 1); {5}({6}, {2}); }} }}",
                    caller, parameters, cell, comparison, key, callee, words, at);
    callee = caller;
  }
  m.declare_above(store->statement, helpers);
  m.insert_after(store->statement,
                 fmt::format("{}(({}){}, 0);", callee, view, address_of(m, *store)));
  return true;
}

}  // namespace clstress::rmw_alias
