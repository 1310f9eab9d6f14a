// The values and objects that the mutators of C++ work on.
#pragma once

#include "language/memory.hpp"
#include "mutators/operands.hpp"

namespace clstress::cxx {

// Whether new code may take the address of an object in this space as an unqualified pointer.
inline bool converts_to_generic(const Mutation& m, Space space) {
  return space != Space::constant && m.supports("__opencl_c_generic_address_space");
}

// A value that a function can stand between it and its user: a product of floats cannot, since the
// two may be contracted to one rounding.
inline const Node* pick_passable_value(Mutation& m) {
  return pick_operand(
      m, [](const Node& node) { return node.is_read || !numeric_type(node).is_float(); });
}

// A number in memory that is loaded or assigned, and that a reference can be bound to.
inline bool is_bindable(const Node& node) {
  return node.is_expression() && (node.is_read || is_assigned(node)) && !node.needs_constant &&
         numeric_of(*node.type) && !node.type->is_volatile && has_address(node) &&
         node.kind != Kind::parentheses && place_of(node) != nullptr &&
         // A constant need be neither captured nor defined, until it is bound.
         (node.kind != Kind::reference || !node.type->is_const);
}

inline std::string inlining_attribute(Mutation& m) {
  return m.one_of({"", "", "__attribute__((noinline)) "});
}

}  // namespace clstress::cxx
