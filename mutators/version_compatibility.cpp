#include "mutators/version_compatibility.hpp"

#include "language/tokens.hpp"
#include "mutators/synthesis.hpp"

namespace clstress {
namespace {

bool has_type(const Mutation& m, const Type& type) {
  if (type.element != nullptr && !has_type(m, *type.element)) return false;
  if (type.space == Space::generic) return m.supports("__opencl_c_generic_address_space");
  switch (type.kind) {
    case TypeKind::atomic: return m.version() >= 200;
    case TypeKind::pipe: return m.supports("__opencl_c_pipes");
    case TypeKind::block: return m.supports("__opencl_c_device_enqueue");
    case TypeKind::image:
      if (type.access == "read_write") return m.supports("__opencl_c_read_write_images");
      if (type.name == "image2d_t") return true;
      return m.version() >=
             (type.access == "read_only" && !type.name.ends_with("depth_t") ? 120 : 200);
    case TypeKind::other:
      return type.name.empty() || type.name == "event_t" || m.supports("__opencl_c_device_enqueue");
    default: return true;
  }
}

bool has_builtin(const Mutation& m, const Node& call) {
  if (call.name == "printf") return m.version() >= 120;
  const std::vector<Builtin>& builtins = m.builtins();
  const auto found = std::ranges::lower_bound(builtins, call.name, {}, &Builtin::name);
  return found != builtins.end() && found->name == call.name &&
         std::ranges::any_of(found->overloads, [&](const Overload& overload) {
           return overload.parameters.size() == call.children.size();
         });
}

bool is_compatible_node(Mutation& m, const Program& origin, const Node& node) {
  // An array parameter stays private where other pointers become generic.
  const bool is_private_array = node.kind == Kind::parameter &&
                                node.type->points_to(Space::private_) &&
                                origin.text(node).ends_with(']');
  if (is_private_array && m.version() >= 200) return false;
  if (!has_type(m, *node.type)) return false;
  if (node.kind == Kind::call && node.target == nullptr && !has_builtin(m, node)) return false;
  if (node.kind == Kind::variable && node.type->space == Space::global) {
    return m.supports("__opencl_c_program_scope_global_variables");
  }
  const std::optional<Numeric> number = numeric_of(*node.type);
  return !number || enable_type(m, *number);
}

bool has_word(const Mutation& m, std::string_view word) {
  // With a generic space, unqualified pointers no longer convert to private ones.
  if (word == "private" || word == "__private") return m.version() < 200;
  if (word == "generic" || word == "pipe") return false;  // A name in 1.x, a keyword later.
  if (word == "static" || word == "extern") return m.version() >= 120;
  if (word == "opencl_unroll_hint" || word == "NULL") return m.version() >= 200;
  if (word.starts_with("memory_order") || word.starts_with("memory_scope")) {
    return m.supports("__opencl_c_atomic_order_seq_cst") &&
           m.supports("__opencl_c_atomic_scope_all_devices");
  }
  return true;
}

}  // namespace

bool is_compatible(Mutation& m, const Program& origin, const Node& code) {
  const std::string text = code.kind == Kind::unit ? origin.source : origin.text(code);
  return std::ranges::all_of(tokenize(text),
                             [&](const Token& token) { return has_word(m, token.text); }) &&
         std::ranges::all_of(subtree(code),
                             [&](const Node& node) { return is_compatible_node(m, origin, node); });
}

}  // namespace clstress
