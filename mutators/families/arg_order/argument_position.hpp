// Choosing where in a kernel's signature new arguments go, and keeping them live.
#pragma once

#include "core/text.hpp"
#include "mutators/synthesis.hpp"

namespace clstress::arg_order {

struct ArgumentPosition {
  const Node& kernel;
  std::size_t index;  // Among the parameters.
  const Node& place;  // A statement of the kernel's outermost block.
};

inline bool is_opaque(const Node* parameter) {
  return parameter->type->kind == TypeKind::image || parameter->type->kind == TypeKind::sampler;
}

// Every device takes 1,024 bytes of arguments; no mutator here adds more than half of that.
inline bool has_room(const Node& kernel) {
  std::uint32_t bytes = 0;
  for (const Node* parameter : parameters_of(kernel)) bytes += std::max(parameter->type->bytes, 8U);
  return bytes <= 512;
}

// Most often just before or after an image or sampler, where the kernel has one.
inline std::optional<ArgumentPosition> pick_position(Mutation& m) {
  const Node* kernel =
      m.pick([](const Node& node) { return is_entry_kernel(node) && has_room(node); });
  if (kernel == nullptr) return {};
  const Node* body = body_of(*kernel);
  const Node* place = m.pick_place([&](const Node& node) { return node.parent == body; });
  if (place == nullptr) return {};
  std::vector<const Node*> opaque = parameters_of(*kernel);
  const std::size_t count = opaque.size();
  std::erase_if(opaque, [](const Node* parameter) { return !is_opaque(parameter); });
  if (opaque.empty() || m.random.chance(0.2))
    return ArgumentPosition{*kernel, m.random.below(count + 1), *place};
  const std::size_t neighbour = index_in_parent(*m.random.pick(opaque));
  return ArgumentPosition{*kernel, neighbour + m.random.below(2), *place};
}

// Parameters to add, and the statements that use them.
struct Arguments {
  std::vector<std::string> declarations;
  std::vector<std::string> uses;
};

// Every lane is used, so that a wrong offset for any of them shows in the results.
inline std::string use_of(Mutation& m, const ArgumentPosition& position, const std::string& value,
                          Numeric type) {
  if (!type.is_vector()) return keep_alive(m, value, type, position.place);
  std::vector<std::string> lanes;
  for (unsigned lane = 0; lane < type.width; ++lane) {
    lanes.push_back(fmt::format("{}.s{:x}", value, lane));
  }
  const std::string sum = fmt::format("(({})({}))", type.scalar().name(), join(lanes, " + "));
  return keep_alive(m, sum, type.scalar(), position.place);
}

inline void append_value(Mutation& m, const ArgumentPosition& position, Arguments& arguments,
                         Numeric type) {
  const std::string name = m.fresh("arg");
  arguments.declarations.push_back(type.name() + " " + name);
  arguments.uses.push_back(use_of(m, position, name, type));
}

inline void add_arguments(Mutation& m, const ArgumentPosition& position,
                          const Arguments& arguments) {
  add_parameter(m, position.kernel, position.index, join(arguments.declarations, ", "));
  m.insert_before(position.place, join(arguments.uses, "\n"));
}

// Not half: whether a kernel may take one by value differs between versions and compilers.
inline Numeric argument_scalar(Mutation& m) {
  return m.random.chance(0.4) ? float_type : any_integer(m);
}

inline Numeric small_scalar(Mutation& m) {
  return *numeric_of(m.one_of({"char", "uchar", "short", "ushort"}));
}

// A used, by-value parameter of a kernel whose one declaration may change freely.
inline bool is_changeable_value_parameter(const Node& node) {
  return node.kind == Kind::parameter && node.editable && node.type->is_numeric() &&
         !node.uses.empty() && is_entry_kernel(*node.parent) && body_of(*node.parent)->editable;
}

}  // namespace clstress::arg_order
