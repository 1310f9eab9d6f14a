// Does a vector operation piece by piece, inside a vector literal.
//
// before: kernel void k(global int3 *p, int3 a, int3 b) { *p = a * b; }
// after:  kernel void k(global int3 *p, int3 a, int3 b) { *p = ((int3)(a.y * b.y, a.zx * b.zx)); }
#include "mutators/families/vectors/lanes.hpp"

namespace clstress::vectors {

bool scalarise_operation(Mutation& m) {
  const Node* operation = pick_operand(m, [](const Node& node) {
    // Both sides are copied for each piece.
    return node.type->kind == TypeKind::vector && is_arithmetic_operation(node) &&
           !node.has_side_effects && node.range.size() < 80;
  });
  if (operation == nullptr) return false;
  const Numeric type = numeric_type(*operation);
  const std::vector<unsigned> lanes = shuffled_lanes(m, type.width);
  std::vector<std::string> pieces;
  for (std::span<const unsigned> rest = lanes; !rest.empty();) {
    const unsigned count = width_up_to(m, std::min<unsigned>(rest.size(), type.width - 1));
    const std::string part = selector(m, type.width, rest.first(count));
    const auto piece_of = [&](const Node& side) {
      return operand(m.text(side)) + (side.type->is_scalar() ? "" : part);
    };
    pieces.push_back(fmt::format("{} {} {}", piece_of((*operation)[0]), operation->name,
                                 piece_of((*operation)[1])));
    rest = rest.subspan(count);
  }
  m.replace(*operation, fmt::format("(({})({}))", type.name(), join(pieces, ", ")));
  return true;
}

}  // namespace clstress::vectors
