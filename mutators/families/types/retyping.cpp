#include "mutators/families/types/retyping.hpp"

namespace clstress::types {
namespace {

bool is_only_read(const Node& access) {
  const Node& user = *access.parent;
  return access.is_read || !access.is_lvalue ||
         ((user.kind == Kind::swizzle || user.kind == Kind::parentheses) && is_only_read(user));
}

bool is_updated_alone(const Node& access) {
  const Node& update = *access.parent;
  const bool writes =
      update.kind == Kind::assignment
          ? update[1].editable
          : update.kind == Kind::unary && (update.name == "++" || update.name == "--");
  const Node& user = *update.parent;
  return writes && update.editable && !access.has_side_effects &&
         (user.kind == Kind::expression_statement ||
          (user.kind == Kind::for_ && &user[2] == &update));
}

// Two insertions that put a node where a pattern has its "@".
struct Wrapping {
  Range range;
  std::string pattern;
};

}  // namespace

bool can_convert_accesses(const std::vector<const Node*>& accesses) {
  const bool nests =
      std::ranges::adjacent_find(accesses, [](const Node* first, const Node* second) {
        return is_within(*second, *first) || is_within(*first, *second);
      }) != accesses.end();
  return !accesses.empty() && !nests && std::ranges::all_of(accesses, [](const Node* access) {
    return access->editable && !access->needs_constant &&
           (is_only_read(*access) || is_updated_alone(*access));
  });
}

void convert_accesses(Mutation& m, const std::vector<const Node*>& accesses, Numeric before,
                      Numeric now) {
  std::vector<Wrapping> wrappings;
  for (const Node* access : accesses) {
    const Node& update = *access->parent;
    const std::string old_value = convert(m.text(*access), now, before);
    if (is_only_read(*access)) {
      m.replace(*access, old_value);
    } else if (update.kind == Kind::unary) {
      const std::string stepped =
          fmt::format("{} {} {}", old_value, update.name[0], convert("1", int_type, before));
      m.replace(update, m.text(*access) + " = " + convert(stepped, before, now));
    } else {
      const std::string operation = update.name.substr(0, update.name.size() - 1);
      const std::string stored = operation.empty() ? fmt::format("({})(@)", before.name())
                                                   : fmt::format("{} {} (@)", old_value, operation);
      m.replace(update.name_range, "=");
      wrappings.push_back({update[1].range, convert(stored, before, now)});
    }
  }
  for (const auto& [range, pattern] : wrappings) {
    const std::size_t hole = pattern.rfind('@');
    m.insert(range.begin, pattern.substr(0, hole));
    m.insert(range.end, pattern.substr(hole + 1));
  }
}

Numeric another_type(Mutation& m, Numeric type) {
  return m.random.chance(0.25) ? any_vector(m) : any_scalar(m).with_width(type.width);
}

Type renamed(Type type, const std::string& name) {
  type.name = name;
  return type;
}

}  // namespace clstress::types
