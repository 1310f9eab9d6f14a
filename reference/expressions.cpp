// The values of expressions.
#include "reference/work_item.hpp"

namespace clstress::oracles {

Value WorkItem::value_of(const Node& expression) {
  if (expression.type->kind != TypeKind::array) {
    return converted(unconverted(expression), *expression.type, *expression.converted);
  }
  const Place array = place_of(expression);
  Cell first = array.pointer;
  if (first.bits + array.cells > first.end) undefined("an access out of bounds");
  first.begin = first.bits;
  first.end = first.bits + array.cells;
  const Type* element = expression.converted->element;
  if (expression.converted->kind != TypeKind::pointer ||
      element->bytes != expression.type->element->bytes ||
      element->kind != expression.type->element->kind) {
    unknown("an array used as another type");
  }
  return {first};
}

std::vector<Value> WorkItem::values_of(const Node& expression) {
  std::vector<Value> values;
  unsequenced(expression.children.size(),
              [&](std::size_t i) { values.push_back(value_of(expression[i])); });
  return values;
}

Value WorkItem::unconverted(const Node& expression) {
  grid_.spend(1);
  const Type& type = *expression.type;
  const Node* target = expression.target;
  switch (expression.kind) {
    case Kind::literal:
      if (expression.value) return {lane_of(type).wrapped(*expression.value)};
      if (type.kind != TypeKind::boolean || !expression.editable)
        unknown("a floating or character constant");
      for (const std::uint64_t bit : {0, 1}) {
        if (grid_.program.text(expression) == (bit != 0 ? "true" : "false")) return {{bit}};
      }
      break;
    case Kind::reference:
      if (target != nullptr && target->kind == Kind::enumerator && target->value)
        return {lane_of(type).wrapped(*target->value)};
      if (!expression.is_lvalue) break;
      [[fallthrough]];
    case Kind::subscript:
    case Kind::member:
    case Kind::swizzle: return load(place_of(expression), type);
    case Kind::parentheses:
    case Kind::cast: return converted(value_of(expression[0]), *expression[0].converted, type);
    case Kind::unary: return unary(expression);
    case Kind::binary: return binary(expression);
    case Kind::assignment: return assignment(expression);
    case Kind::conditional: return conditional(expression);
    case Kind::vector_literal: return vector_of(expression, type);
    case Kind::other_expression: return reinterpreted(expression);
    case Kind::call: {
      std::vector<Value> arguments = values_of(expression);
      if (target == nullptr) return builtin(expression, arguments);
      if (target->is_kernel) unknown("a kernel called as a helper");
      const std::uint64_t outer =
          std::exchange(path_, path_through(path_, &expression - grid_.program.nodes.data()));
      Value result = call(*target, std::move(arguments));
      path_ = outer;
      return result;
    }
    default: break;
  }
  unknown("an expression of a kind that is not evaluated");
}

Value WorkItem::vector_of(const Node& list, const Type& type) {
  const std::vector<Value> parts = values_of(list);
  if (parts.size() == 1) return converted(parts[0], *list[0].converted, type);
  Value lanes;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const Type& given = *list[i].converted;
    const Value part =
        given.kind == TypeKind::vector ? parts[i] : converted(parts[i], given, *type.element);
    lanes.insert(lanes.end(), part.begin(), part.end());
  }
  if (lanes.size() != type.count) unknown("a vector with too few parts");
  return lanes;
}

// With another number of lanes, the result of as_type depends on the device.
Value WorkItem::reinterpreted(const Node& expression) {
  const Type& type = *expression.type;
  if (!expression.editable || expression.children.size() != 1 ||
      !expression[0].converted->is_numeric() ||
      !grid_.program.text(expression).starts_with("as_" + type.name) ||
      cells_in(*expression[0].converted) != cells_in(type)) {
    unknown("an expression of a kind that is not evaluated");
  }
  lane_of(type);
  return value_of(expression[0]);
}

}  // namespace clstress::oracles
