// Reading the address space of a pointer, and writing a wrong one.
#pragma once

#include "language/memory.hpp"
#include "mutators/mutation.hpp"

namespace clstress::address_space {

inline bool is_named(Space space) { return space != Space::private_ && space != Space::generic; }

// Where a pointer or array points. Nothing for other values, and for what may be a null constant.
inline std::optional<Space> pointee_space(const Node& value) {
  const Type& type = *value.type;
  if (type.kind != TypeKind::pointer && type.kind != TypeKind::array) return {};
  if (type.element->kind == TypeKind::void_ && !is_named(type.element->space)) return {};
  return type.element->space;
}

// Whether assigning a pointer into this space to an unqualified pointer is an error.
inline bool needs_qualifier(const Mutation& m, Space space) {
  return space == Space::constant || (is_named(space) && m.version() < 200);
}

// A space to which the pointer cannot be converted, even by a cast. `private_` means no qualifier.
inline Space wrong_space_for(Mutation& m, Space source) {
  if (source == Space::generic) return Space::constant;
  if (needs_qualifier(m, source) && m.random.chance(0.5)) return Space::private_;
  std::vector others{Space::global, Space::constant, Space::local};
  std::erase(others, source);
  return m.random.pick(others);
}

// The edit that makes a declaration or cast point into another space. Nothing when a typedef or a
// macro hides the star or the qualifier.
inline std::optional<Edit> requalified(const Program& program, const Node& node, Space space) {
  if (!node.editable || node.type->kind != TypeKind::pointer) return {};
  const std::optional<Range> star = find_token(program, node.type_range, {"*"});
  if (!star || node.type->element->kind == TypeKind::pointer) return {};
  const std::uint32_t begin = node.type_range.begin;
  const std::optional<Range> written =
      find_token(program, {begin, star->begin},
                 {"global", "__global", "constant", "__constant", "local", "__local", "private",
                  "__private", "generic", "__generic"});
  if (!written && is_named(node.type->element->space)) return {};
  return Edit{written.value_or(Range{begin, begin}), space_prefix(space)};
}

// Drops, changes or adds the qualifier of each node so that `source` cannot be assigned to it.
inline bool give_wrong_space(Mutation& m, const std::vector<const Node*>& nodes,
                             const Node& source) {
  const Space wrong = wrong_space_for(m, *pointee_space(source));
  for (const Node* node : nodes) {
    const std::optional<Edit> edit = requalified(m.program, *node, wrong);
    if (!edit) return false;
    m.replace(edit->range, edit->text);
  }
  return true;
}

// A pointer to a type like this one in another space. A bare pointer is private or generic.
inline std::string pointer_into(Space space, Type element, std::string_view name = "") {
  element.space = space;
  return declare(pointer_to(element), name);
}

// A pointer or array that is directly dereferenced, so that any expression of the same
// pointer type can take its place.
inline bool is_dereferenced_pointer(const Node& node) {
  if (!node.is_expression() || node.needs_constant || !pointee_space(node)) return false;
  const Type& element = *node.type->element;
  return (element.is_numeric() || element.is_record()) && can_spell(element) &&
         enclosing(node, Kind::function) != nullptr && access_through(node) != nullptr;
}

// The type of such a pointer. `__private` is explicit where unqualified pointers are generic.
inline std::string pointer_type_of(const Node& pointer, std::string_view name = "") {
  const Type& element = *pointer.type->element;
  return (element.space == Space::private_ ? "__private " : "") +
         declare(pointer_to(element), name);
}

}  // namespace clstress::address_space
