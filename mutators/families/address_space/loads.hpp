// Moving a load from __global, __constant or __local memory into a helper of its own.
#pragma once

#include "mutators/families/address_space/qualifiers.hpp"

namespace clstress::address_space {

// The helper takes the struct when the load is of a field, and else the value's own address.
struct Load {
  const Node& value;
  const Type& object;
  std::string address;  // Of the object; valid as the operand of a cast.
  std::string field;    // Empty when the whole object is loaded.
};

inline const Type& object_of(const Node& value) {
  if (value.kind != Kind::member) return *value.type;
  return value.is_arrow ? *value[0].type->element : *value[0].type;
}

inline bool is_movable_load(const Node& node) {
  if (!node.is_read || node.needs_constant || !is_named(node.type->space)) return false;
  if (!node.type->is_numeric() && !node.type->is_record()) return false;
  if (!has_address(node) || enclosing(node, Kind::function) == nullptr) return false;
  return (node.kind != Kind::member || node[0].editable) && can_spell(*node.type) &&
         can_spell(object_of(node));
}

// A load from a space that the predicate accepts; most often of a struct, where there is one.
template <class Predicate>
std::optional<Load> pick_load(Mutation& m, Predicate accepts) {
  const auto fits = [&](const Node& node) {
    return is_movable_load(node) && accepts(node.type->space);
  };
  const Node* value =
      m.pick([&](const Node& node) { return fits(node) && object_of(node).is_record(); });
  if (value == nullptr || m.random.chance(0.2)) value = m.pick(fits);
  if (value == nullptr) return {};
  if (value->kind != Kind::member) return Load{*value, *value->type, "&" + m.text(*value), ""};
  return Load{*value, object_of(*value), (value->is_arrow ? "" : "&") + m.text((*value)[0]),
              value->name};
}

// The loaded value, given the object as an operand.
inline std::string part_of(const Load& load, const std::string& object) {
  return load.field.empty() ? object : object + "." + load.field;
}

inline std::string loaded_through(const Load& load, const std::string& pointer) {
  return load.field.empty() ? "*" + pointer : pointer + "->" + load.field;
}

// Declares the helper, and calls it in place of the load.
inline void move_to_helper(Mutation& m, const Load& load, const std::string& parameter,
                           const std::string& body, const std::string& argument) {
  const std::string helper = m.fresh("load");
  const std::string attribute = m.one_of({"", "", "__attribute__((noinline)) "});
  m.declare_above(load.value,
                  fmt::format("{}{}({}) {{ {} }}", attribute,
                              declare(unqualified(*load.value.type), helper), parameter, body));
  m.replace(load.value, fmt::format("{}({})", helper, argument));
}

}  // namespace clstress::address_space
