#include "mutators/families/types/aggregate.hpp"

#include "core/text.hpp"

namespace clstress::types {
namespace {

Aggregate any_record(Mutation& m, const std::string& keyword, int depth) {
  const std::string tag = m.fresh("shape");
  Aggregate aggregate{.name = keyword + " " + tag};
  std::string members;
  for (int i = m.random.between(1, 4); i > 0; --i) {
    Aggregate::Field field{.name = fmt::format("f{}", aggregate.fields.size())};
    if (depth > 0 && m.random.chance(0.3)) {
      field.nested.push_back(any_record(m, m.one_of({"struct", "struct", "union"}), depth - 1));
      aggregate.definitions += field.nested[0].definitions + "\n";
    } else {
      field.type = any_numeric(m);
    }
    if (m.random.chance(0.3)) field.count = m.random.pick({1, 2, 3, 5, 17});
    members +=
        fmt::format("  {} {}{};\n", field.nested.empty() ? field.type.name() : field.nested[0].name,
                    field.name, field.count > 0 ? fmt::format("[{}]", field.count) : "");
    aggregate.fields.push_back(std::move(field));
  }
  aggregate.definitions +=
      fmt::format("{} {}{} {{\n{}}};", keyword, any_layout(m, true), tag, members);
  return aggregate;
}

}  // namespace

Aggregate any_aggregate(Mutation& m, int depth) { return any_record(m, "struct", depth); }

std::string any_layout(Mutation& m, bool may_pack) {
  if (m.random.chance(0.55)) return "";
  if (may_pack && m.random.chance(0.6)) return "__attribute__((packed)) ";
  return fmt::format("__attribute__((aligned({}))) ", 1 << m.random.between(3, 8));
}

std::string initialiser_of(Mutation& m, const Aggregate& aggregate,
                           const std::function<std::string(Numeric)>& value) {
  const bool is_designated = m.random.chance(0.3);
  std::vector<std::string> items;
  for (const Aggregate::Field& field : aggregate.fields) {
    std::vector<std::string> elements(field.count > 1 ? m.random.between(1, 2) : 1);
    for (std::string& element : elements) {
      element =
          field.nested.empty() ? value(field.type) : initialiser_of(m, field.nested[0], value);
    }
    const std::string item = field.count > 0 ? "{" + join(elements, ", ") + "}" : elements[0];
    items.push_back(is_designated ? "." + field.name + " = " + item : item);
    if (aggregate.name.starts_with("union") || m.random.chance(0.15)) break;
  }
  if (is_designated) m.random.shuffle(items);
  return "{" + join(items, ", ") + "}";
}

std::string constant_initialiser_of(Mutation& m, const Aggregate& aggregate) {
  return initialiser_of(m, aggregate, [&](Numeric type) { return constant_of(m, type); });
}

std::string initialiser_at(Mutation& m, const Aggregate& aggregate, const Node& place) {
  // A list of constants alone becomes a copy from hidden constant data.
  const double variable_share = m.random.pick({0.0, 0.5, 1.0});
  return initialiser_of(m, aggregate, [&](Numeric type) {
    return m.random.chance(variable_share) ? value_of(m, type, place) : constant_of(m, type);
  });
}

std::string any_subscript(Mutation& m, int count, const Node& place) {
  return "[" + index_below(m, count, place) + "]";
}

Leaf any_leaf(Mutation& m, const Aggregate& aggregate, const Node& place) {
  const Aggregate::Field& field = aggregate.fields[m.random.below(aggregate.fields.size())];
  const std::string path =
      "." + field.name + (field.count > 0 ? any_subscript(m, field.count, place) : "");
  if (field.nested.empty()) return {path, field.type};
  const Leaf inner = any_leaf(m, field.nested[0], place);
  return {path + inner.path, inner.type};
}

std::string store_to_leaf(Mutation& m, const Aggregate& aggregate, const std::string& object,
                          const Node& place) {
  const Leaf leaf = any_leaf(m, aggregate, place);
  return fmt::format("{}{} += {};", object, leaf.path, value_of(m, leaf.type, place));
}

std::string keep_leaf_alive(Mutation& m, const Aggregate& aggregate, const std::string& object,
                            const Node& place) {
  const Leaf leaf = any_leaf(m, aggregate, place);
  return keep_alive(m, object + leaf.path, leaf.type, place);
}

}  // namespace clstress::types
