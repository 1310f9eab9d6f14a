#include "reducer/passes/editing.hpp"

#include <cmath>
#include <cstdlib>

#include "core/text.hpp"

namespace clstress::passes {
namespace {

// Where `*p` begins in `const int *p`.
std::uint32_t declarator_start(const PassInput& input, const Node& declared) {
  const auto before = input.tokens_in({declared.range.begin, declared.name_range.begin});
  std::uint32_t start = declared.name_range.begin;
  for (auto token = before.rbegin(); token != before.rend() && token->text != "}"; ++token) {
    if (token->text == "*" || token->text == "(") start = token->range.begin;
  }
  return start;
}

bool ends_line(std::string_view blanks) {
  return contains(replace_all(replace_all(blanks, "\r", ""), "\\\n", ""), "\n");
}

}  // namespace

std::vector<Edit> keep_only(Range outer, Range inner) {
  std::vector<Edit> edits;
  if (outer.begin < inner.begin) edits.push_back(erase({outer.begin, inner.begin}));
  if (inner.end < outer.end) edits.push_back(erase({inner.end, outer.end}));
  return edits;
}

Edit erase_statement(const Node& statement) {
  const Kind holder = statement.parent->kind;
  const bool in_list = holder == Kind::block || holder == Kind::unit || holder == Kind::record;
  return in_list ? erase(statement.range) : replace(statement.range, ";");
}

Edit erase_item(const std::vector<const Node*>& items, std::size_t index) {
  const Range item = items[index]->range;
  if (index > 0) return erase({items[index - 1]->range.end, item.end});
  return erase({item.begin, items.size() > 1 ? items[1]->range.begin : item.end});
}

Edit erase_declared(const PassInput& input, const Node& declared) {
  const Node& declaration = *declared.parent;
  if (!shares_declaration(declared)) return erase_statement(declaration);
  const std::size_t index = index_in_parent(declared);
  if (index > 0 && declaration[index - 1].kind == declared.kind) {
    return erase({declaration[index - 1].range.end, declared.range.end});
  }
  const auto rest = input.tokens_in({declared.range.end, declaration.range.end});
  const bool more = !rest.empty() && rest.front().text == ",";
  return erase(
      {declarator_start(input, declared), more ? rest.front().range.end : declared.range.end});
}

bool all_editable(const std::vector<const Node*>& nodes) {
  return std::ranges::all_of(nodes, [](const Node* node) { return node->editable; });
}

bool is_definition(const Node& node) {
  return node.kind == Kind::function && node.editable && body_of(node) != nullptr;
}

bool is_write(const Node& node) {
  return node.kind == Kind::assignment ||
         (node.kind == Kind::unary && (node.name == "++" || node.name == "--"));
}

const Node* variable_in(const Node& lvalue) {
  if (lvalue.type->space != Space::private_ && lvalue.type->space != Space::local) return nullptr;
  switch (lvalue.kind) {
    case Kind::reference: return lvalue.target;
    case Kind::parentheses:
    case Kind::swizzle: return variable_in(lvalue[0]);
    case Kind::member: return lvalue.is_arrow ? nullptr : variable_in(lvalue[0]);
    case Kind::subscript:
      return lvalue[0].type->kind == TypeKind::pointer ? nullptr : variable_in(lvalue[0]);
    default: return nullptr;
  }
}

bool has_outside_effect(const Node& node) {
  if (is_write(node)) return variable_in(node[0]) == nullptr;
  return node.kind == Kind::other_statement || (node.kind == Kind::call && node.has_side_effects);
}

unsigned depth_among(const Node& node, bool (Node::*predicate)() const) {
  unsigned depth = 0;
  for (const Node* above = node.parent; above != nullptr; above = above->parent) {
    const bool only_groups = above->kind == Kind::block || above->kind == Kind::parentheses ||
                             above->kind == Kind::label || above->kind == Kind::case_ ||
                             above->kind == Kind::default_;
    if ((above->*predicate)() && !only_groups) ++depth;
  }
  return depth;
}

std::optional<std::string> number_as(const Type& type, const std::string& number) {
  if (type.kind == TypeKind::vector) return "((" + type.name + ")" + number + ")";
  const bool is_scalar =
      type.is_scalar() || type.kind == TypeKind::boolean || type.kind == TypeKind::enumeration;
  return is_scalar ? std::optional(number) : std::nullopt;
}

std::optional<std::uint64_t> whole_number(std::string_view token) {
  const std::string text(token);
  const long double value = std::strtold(text.c_str(), nullptr);
  if (value >= 0x1p64L || value != std::floor(value)) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

std::string scoped_name(const Node& declared) {
  const Node* function = enclosing(declared, Kind::function);
  return (function != nullptr ? function->name : "") + "." + declared.name;
}

std::string joined(std::span<const Token> tokens) {
  std::string text;
  for (const Token& token : tokens) text.append(token.text).append(" ");
  return text;
}

bool is_fully_parsed(const PassInput& input) {
  return input.program.diagnosis.compiles() &&
         std::ranges::all_of(directive_ranges(input), [&](Range directive) {
           return joined(input.tokens_in(directive)).starts_with("# pragma ");
         });
}

std::vector<Range> directive_ranges(const PassInput& input) {
  std::vector<Range> ranges;
  bool inside = false;
  std::uint32_t previous_end = 0;
  for (const Token& token : input.tokens) {
    if (token.text == "\\") continue;
    const bool starts_line =
        previous_end == 0 || ends_line(input.program.text({previous_end, token.range.begin}));
    if (starts_line) inside = token.text == "#";
    if (starts_line && inside) ranges.push_back(token.range);
    if (inside) ranges.back().end = token.range.end;
    previous_end = token.range.end;
  }
  return ranges;
}

}  // namespace clstress::passes
