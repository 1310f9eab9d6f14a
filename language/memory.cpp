#include "language/memory.hpp"

#include "language/queries.hpp"
#include "language/tokens.hpp"

namespace clstress {
namespace {

// Whether `whole` is the base of a subscript, member or swizzle that stays inside the same object.
bool selects_part_of(const Node& whole) {
  const Node& user = *whole.parent;
  switch (user.kind) {
    case Kind::parentheses:
    case Kind::swizzle: return true;
    case Kind::member: return !user.is_arrow;
    case Kind::subscript: return &user[0] == &whole && whole.type->kind != TypeKind::pointer;
    default: return false;
  }
}

// The index has no attributes, but packing shows as fields that leave no room for their alignment.
bool is_packed(const Type& record) {
  if (record.kind != TypeKind::structure || record.declaration == nullptr) return false;
  std::uint32_t end = 0;
  std::uint32_t widest = 1;
  for (const Node* field : fields_of(*record.declaration)) {
    const Type* element = field->type;
    while (element->kind == TypeKind::array) element = element->element;
    const std::uint32_t alignment = element->is_numeric() ? element->bytes : 1;
    end = (end + alignment - 1) / alignment * alignment + field->type->bytes;
    widest = std::max(widest, alignment);
  }
  return end > record.bytes || record.bytes % widest != 0;
}

}  // namespace

bool is_loaded_number(const Node& node) {
  return node.is_read && !node.needs_constant && node.type->is_numeric() &&
         enclosing(node, Kind::function) != nullptr;
}

bool is_assigned(const Node& expression) {
  if (!expression.is_expression()) return false;
  const Node& user = *expression.parent;
  if (user.kind == Kind::unary) return user.name == "++" || user.name == "--";
  return user.kind == Kind::assignment && &user[0] == &expression;
}

bool has_address(const Node& expression) {
  if (!expression.is_lvalue) return false;
  switch (expression.kind) {
    case Kind::reference: return true;
    case Kind::unary: return expression.name == "*";
    case Kind::parentheses: return has_address(expression[0]);
    case Kind::member:
      if (expression.is_arrow) return !is_packed(*expression[0].type->element);
      return !is_packed(*expression[0].type) && has_address(expression[0]);
    case Kind::subscript:
      if (expression[0].type->kind == TypeKind::array) return has_address(expression[0]);
      return expression[0].type->kind == TypeKind::pointer;
    default: return false;
  }
}

const Node* access_through(const Node& pointer) {
  const Node* access = pointer.parent;
  const bool dereferences = (access->kind == Kind::subscript && &(*access)[0] == &pointer) ||
                            (access->kind == Kind::member && access->is_arrow) ||
                            (access->kind == Kind::unary && access->name == "*");
  if (!dereferences) return nullptr;
  while (selects_part_of(*access)) access = access->parent;
  return access->is_read || is_assigned(*access) ? access : nullptr;
}

std::optional<Range> find_token(const Program& program, Range range,
                                std::initializer_list<std::string_view> spellings) {
  const std::string text = program.text(range);
  for (const Token& token : tokenize(text)) {
    if (std::ranges::find(spellings, token.text) == spellings.end()) continue;
    return Range{range.begin + token.range.begin, range.begin + token.range.end};
  }
  return std::nullopt;
}

}  // namespace clstress
