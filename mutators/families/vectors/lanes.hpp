// Widths, lane selectors, and conversions from any operand to a vector and back. These let the
// vector mutators work on kernels that have only scalars.
#pragma once

#include <bit>
#include <numeric>

#include "mutators/operands.hpp"

namespace clstress::vectors {

struct Vector {
  std::string text;  // It needs no parentheses.
  Numeric type;
};

inline unsigned any_width(Mutation& m) { return m.random.pick({2U, 3U, 3U, 4U, 8U, 16U}); }

// A width that a swizzle can have, of at most `most` lanes.
inline unsigned width_up_to(Mutation& m, unsigned most) {
  const unsigned width = any_width(m);
  return width <= most ? width : 1;
}

// ".zx" or ".s20"
inline std::string selector(Mutation& m, unsigned width, std::span<const unsigned> lanes) {
  const bool by_letter = width <= 4 && m.random.chance(0.5);
  std::string text = by_letter ? "." : ".s";
  for (const unsigned lane : lanes) text += (by_letter ? "xyzw" : "0123456789abcdef")[lane];
  return text;
}

// Its lanes may repeat, so it cannot be assigned to.
inline std::string any_selector(Mutation& m, unsigned width, unsigned count) {
  std::vector<unsigned> lanes(count);
  for (unsigned& lane : lanes) lane = m.random.below(width);
  return selector(m, width, lanes);
}

inline std::vector<unsigned> shuffled_lanes(Mutation& m, unsigned width) {
  std::vector<unsigned> lanes(width);
  std::iota(lanes.begin(), lanes.end(), 0U);
  m.random.shuffle(lanes);
  return lanes;
}

// The operand itself if it has this width. A scalar gets lanes that differ, since a splat would be
// folded back.
inline Vector as_vector(Mutation& m, const Node& value, unsigned width) {
  const Numeric from = numeric_type(value);
  const Numeric type = from.with_width(width);
  const std::string text = convert(m.text(value), from, type);
  if (from.is_vector()) return {text, type};
  std::vector<std::string> steps;
  for (unsigned lane = 0; lane < width; ++lane) steps.push_back(std::to_string(lane));
  return {fmt::format("({} + ({})({}))", text, type.name(), join(steps, ", ")), type};
}

inline Vector as_vector(Mutation& m, const Node& value) {
  const Numeric type = numeric_type(value);
  return as_vector(m, value, type.is_vector() ? type.width : any_width(m));
}

// Puts the vector, or as many of its lanes as fit, where the operand was.
inline void replace_by_lanes(Mutation& m, const Node& value, Vector vector) {
  const Numeric wanted = numeric_type(value);
  // Lanes that are chosen at run time keep the optimiser from computing only those.
  if (vector.type.width > wanted.width && m.version() >= 110) {
    const Numeric padded = vector.type.with_width(std::bit_ceil(vector.type.width));
    const Numeric chosen = vector.type.with_width(std::bit_ceil(std::max(wanted.width, 2U)));
    const std::string mask =
        value_of(m, chosen.with_kind(ScalarKind::unsigned_integer), *place_of(value));
    vector = {fmt::format("shuffle({}, {})", convert(vector.text, vector.type, padded), mask),
              chosen};
  }
  m.replace(value, convert(vector.text, vector.type, wanted));
}

// A vector comparison, whose lanes are as wide as the type's.
inline std::string lane_comparison(Mutation& m, const Vector& left, const Node& place) {
  const std::string relation = m.one_of({"<", "<=", "==", "!=", ">"});
  std::string right = value_of(m, left.type, place);
  if (right == left.text) right = constant_of(m, left.type);
  return fmt::format("({} {} {})", left.text, relation, right);
}

inline std::string any_lane_operator(Mutation& m, Numeric type) {
  if (type.is_float()) return m.one_of({"+", "-", "*", "/"});
  return m.one_of({"+", "-", "*", "^", "|", "&", "<<", ">>"});
}

inline bool is_arithmetic_operation(const Node& node) {
  constexpr std::array<std::string_view, 10> operators{"+", "-", "*", "/",  "%",
                                                       "&", "|", "^", "<<", ">>"};
  return node.kind == Kind::binary && std::ranges::count(operators, node.name) > 0 &&
         std::ranges::all_of(node.children, [](const Node* side) {
           return side->editable && numeric_of(*side->type).has_value();
         });
}

// `p[i]`, where p points to scalars that vload and vstore can take.
inline bool is_scalar_element(const Node& node) {
  return node.kind == Kind::subscript && node.editable && numeric_of(*node.type) &&
         node.type->is_scalar() && !node.type->is_volatile && node.type->name != "half" &&
         node[0].converted->kind == TypeKind::pointer;
}

// `target = value;` as a statement.
inline bool is_plain_store(const Node& place) {
  return is_place_outside_blocks(place) && place.kind == Kind::expression_statement &&
         place[0].kind == Kind::assignment && place[0].name == "=" && place[0][0].editable &&
         place[0][1].editable;
}

}  // namespace clstress::vectors
