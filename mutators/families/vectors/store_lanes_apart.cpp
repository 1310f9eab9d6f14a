// Splits a store of a vector into stores to its halves or to groups of lanes.
//
// before: kernel void k(global int3 *p, int3 v) { *p = v; }
// after:  kernel void k(global int3 *p, int3 v) {
//   int3 whole1 = v; (*p).lo = whole1.lo; (*p).hi = whole1.hi; }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {
namespace {

std::vector<std::string> covering_selectors(Mutation& m, unsigned width) {
  if (m.random.chance(0.25)) return {".lo", ".hi"};
  if (m.random.chance(0.25)) return {".odd", ".even"};
  const std::vector<unsigned> lanes = shuffled_lanes(m, width);
  std::vector<std::string> selectors;
  for (std::span<const unsigned> rest = lanes; !rest.empty();) {
    const unsigned count = width_up_to(m, rest.size());
    selectors.push_back(selector(m, width, rest.first(count)));
    rest = rest.subspan(count);
  }
  return selectors;
}

}  // namespace

bool store_lanes_apart(Mutation& m) {
  const Node* place = m.pick([](const Node& node) {
    return is_plain_store(node) && node[0][0].type->kind == TypeKind::vector &&
           numeric_of(*node[0][0].type) && !node[0][0].has_side_effects;
  });
  if (place == nullptr) return false;
  const Node& store = (*place)[0];
  const Numeric type = numeric_type(store[0]);
  const std::string whole = m.fresh("whole");
  std::string code = fmt::format("{} {} = {};", type.name(), whole, m.text(store[1]));
  for (const std::string& part : covering_selectors(m, type.width)) {
    code += fmt::format("\n{0}{1} = {2}{1};", operand(m.text(store[0])), part, whole);
  }
  m.replace_statement(*place, code);
  return true;
}

}  // namespace clstress::vectors
