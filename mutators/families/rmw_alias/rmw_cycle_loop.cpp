// Follows a store with a loop in which a few cells of memory feed each other in a ring.
//
// before: kernel void k(global int *p) { p[0] = 1; }
// after:  kernel void k(global int *p) {
//     p[0] = 1;
//     for (uint round1 = 0; round1 < 2; ++round1) {
//       p[2] |= p[0];
//       p[0] *= p[2];
//     }
//   }
#include "mutators/families/rmw_alias/stores.hpp"

namespace clstress::rmw_alias {
namespace {

struct Cell {
  std::string text;
  Numeric type;
};

// Its index is fixed, moves with the loop, or is loaded from the cell before it.
Cell cell_after(Mutation& m, const Cell& before, const Node& buffer, const std::string& round) {
  const std::string fixed = std::to_string(m.random.between(1, 7));
  const std::string loaded = convert(before.text, before.type, uint_type) + " & 7";
  return {fmt::format("{}[{}]", buffer.name, m.one_of({fixed, round, loaded})),
          *numeric_of(*buffer.type->element)};
}

}  // namespace

bool rmw_cycle_loop(Mutation& m) {
  const std::optional<Store> store = pick_store(m);
  if (!store) return false;
  const std::string round = m.fresh("round");
  std::vector<Cell> ring{{m.text(store->target), store->type}};
  for (int more = m.random.between(1, 3); more > 0; --more) {
    const Node* buffer = pick_possible_alias(m, *store);
    if (buffer == nullptr) return false;
    ring.push_back(cell_after(m, ring.back(), *buffer, round));
  }
  const std::string rounds = m.random.chance(0.5) ? small_index(m, store->statement, 7)
                                                  : std::to_string(m.random.between(2, 16));
  std::string loop = fmt::format("for (uint {0} = 0; {0} < {1}; ++{0}) {{\n", round, rounds);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Cell& from = ring[i];
    const Cell& to = ring[(i + 1) % ring.size()];
    loop += fmt::format("  {} {}= {};\n", to.text, mixing_operator(m, to.type),
                        convert(from.text, from.type, to.type));
  }
  m.insert_after(store->statement, loop + "}");
  return true;
}

}  // namespace clstress::rmw_alias
