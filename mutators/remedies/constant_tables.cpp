// constant int *constant rows[2] = {a, b}; void f() { g(rows[i]); }
//   ->  void f() { constant int *rows[2] = {a, b}; g(rows[i]); }
#include "mutators/remedies/patient.hpp"
#include "mutators/syntax/spelling.hpp"

namespace clstress::remedies {

Remedies constant_tables(const Patient& patient) {
  Remedies found;
  for (const Node& table : patient.all(Kind::variable)) {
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

    const Type element = unqualified(stored);
    Type copy = unqualified(*table.type);
    if (is_array) copy.element = &element;
    found.push_back(
        {fmt::format("Make '{}' a private variable of '{}'", table.name, user.name),
         {patient.erase_statement(*table.parent),
          insertion(place->range.begin,
                    fmt::format("{} = {};{}", declare(copy, table.name),
                                patient.program.text(table[0]), patient.break_before(*place)))},
         holds(table, Kind::reference) ? 0.9 : 0.2});
  }
  return found;
}

}  // namespace clstress::remedies
