#include "language/spelling.hpp"

#include "core/text.hpp"
#include "language/queries.hpp"

namespace clstress {
namespace {

std::string qualifiers_of(const Type& type) {
  return std::string(type.is_const ? "const " : "") + (type.is_volatile ? "volatile " : "") +
         (type.is_restrict ? "restrict " : "") + space_prefix(type.space);
}

}  // namespace

std::string space_prefix(Space space) {
  switch (space) {
    case Space::global: return "__global ";
    case Space::constant: return "__constant ";
    case Space::local: return "__local ";
    default: return "";
  }
}

bool can_spell(const Type& type) {
  if (type.kind == TypeKind::pointer || type.kind == TypeKind::array ||
      type.kind == TypeKind::pipe) {
    return can_spell(*type.element);
  }
  return !type.name.empty() &&
         (type.declaration == nullptr || enclosing(*type.declaration, Kind::function) == nullptr);
}

std::string declare(const Type& type, std::string_view name) {
  switch (type.kind) {
    case TypeKind::pointer: {
      const std::string declarator(trim("*" + qualifiers_of(type) + std::string(name)));
      const bool to_array = type.element->kind == TypeKind::array;
      return declare(*type.element, to_array ? "(" + declarator + ")" : declarator);
    }
    case TypeKind::array:
      return declare(*type.element, std::string(name) + "[" + std::to_string(type.count) + "]");
    case TypeKind::pipe: return type.access + " pipe " + declare(unqualified(*type.element), name);
    default: {
      const std::string access = type.access.empty() ? "" : type.access + " ";
      return std::string(trim(qualifiers_of(type) + access + type.name + " " + std::string(name)));
    }
  }
}

Type unqualified(Type type) {
  type.space = Space::private_;
  type.is_const = type.is_volatile = type.is_restrict = false;
  return type;
}

Type pointer_to(const Type& element) { return {.kind = TypeKind::pointer, .element = &element}; }

}  // namespace clstress
