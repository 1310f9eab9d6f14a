// Predicates on nodes that several of these mutators share.
#pragma once

#include "language/memory.hpp"
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {

inline bool is_read_vector(const Node& node) {
  return node.type->kind == TypeKind::vector && is_loaded_number(node);
}

// A number or array that a statement of a block declares alone, in no address space.
inline bool is_plain_variable(const Node& node) {
  return node.kind == Kind::variable && node.parent->parent->kind == Kind::block &&
         (node.type->is_numeric() || node.type->kind == TypeKind::array) &&
         node.type->space == Space::private_ && !shares_declaration(node);
}

inline bool is_in_outermost_block_of_kernel(const Node& variable) {
  const Node& function = top_level_of(variable);
  return function.is_kernel && variable.parent->parent == body_of(function);
}

// Between the brackets that follow a declared name.
inline std::optional<Range> array_length(const Program& program, const Node& declared) {
  const Range rest{declared.name_range.end, declared.range.end};
  const std::optional<Range> open = find_token(program, rest, {"["});
  const std::optional<Range> close = find_token(program, rest, {"]"});
  if (!open || !close) return {};
  return Range{open->end, close->begin};
}

}  // namespace clstress::one_mistake
