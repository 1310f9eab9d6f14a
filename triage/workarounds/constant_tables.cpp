// constant int *constant rows[2] = {a, b}; void f() { g(rows[i]); }
//   ->  void f() { constant int *rows[2]; rows[0] = a; rows[1] = b; g(rows[i]); }
#include "language/spelling.hpp"
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

namespace {

// Clang would make a constant of a list of addresses again, and copy from it.
std::string filling_of(const ProposerInput& input, const Node& table,
                       const std::string& next_line) {
  const Node& value = table[0];
  if (table.type->kind != TypeKind::array || table.type->element->kind != TypeKind::pointer ||
      value.children.size() != table.type->count ||
      !std::ranges::all_of(value.children, &Node::editable)) {
    return " = " + input.program.text(value) + ";";
  }
  std::string text = ";";
  for (const Node* element : value.children) {
    text += fmt::format("{}{}[{}] = {};", next_line, table.name, index_in_parent(*element),
                        input.program.text(*element));
  }
  return text;
}

}  // namespace

Proposals constant_tables(const ProposerInput& input) {
  Proposals found;
  for (const Node& table : input.all(Kind::variable)) {
    if (table.parent->parent->kind != Kind::unit || shares_declaration(table) ||
        table.uses.empty() || table.children.empty() || !table[0].editable ||
        !can_spell(*table.type)) {
      continue;
    }
    const bool is_array = table.type->kind == TypeKind::array;
    const Type& stored = is_array ? *table.type->element : *table.type;
    const Node& user = top_level_of(*table.uses.front());
    if (stored.space != Space::constant || user.kind != Kind::function ||
        !is_within(*table.uses.back(), user)) {
      continue;
    }
    const Node* place = table.uses.front();
    while (place->parent->parent != &user && place->parent != &user) place = place->parent;
    if (!is_place(*place)) continue;

    const std::string next_line = input.line_break_before(*place);
    const Type element = unqualified(stored);
    Type copy = unqualified(*table.type);
    if (is_array) copy.element = &element;
    found.push_back(
        {fmt::format("Make '{}' a private variable of '{}'", table.name, user.name),
         {input.erase_statement(*table.parent),
          insertion(place->range.begin,
                    declare(copy, table.name) + filling_of(input, table, next_line) + next_line)},
         contains_kind(table, Kind::reference) ? 0.9 : 0.2});
  }
  return found;
}

}  // namespace clstress::workarounds
