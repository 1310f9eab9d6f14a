// Operators, assignments among them.
#include <algorithm>

#include "reference/work_item.hpp"

namespace clstress::oracles {
namespace {

// Scalars say 1 for true, and vectors -1.
Cell truth(bool holds, const Type& type) {
  return lane_of(type).wrapped(!holds ? 0 : type.kind == TypeKind::vector ? -1 : 1);
}

Value pointer_operation(const Node& expression, const Cell& left, const Cell& right) {
  const Type& first = *expression[0].converted;
  const Type& second = *expression[1].converted;
  if (first.kind != TypeKind::pointer)
    return {advanced(right, lane_of(first).read(left), *second.element)};
  if (second.kind != TypeKind::pointer) {
    const Wide elements = lane_of(second).read(right);
    return {advanced(left, expression.name == "-" ? -elements : elements, *first.element)};
  }
  if (left.object != right.object || left.begin != right.begin || left.end != right.end) {
    unknown("pointers into different arrays, compared");
  }
  if (const auto holds = compared(expression.name, left.bits, right.bits))
    return {truth(*holds, *expression.type)};
  return {
      lane_of(*expression.type).wrapped((Wide{left.bits} - right.bits) / cells_in(*first.element))};
}

// What `old OP= change` stores. `operand` is the type that the change was converted to.
Value updated(Value old, const Type& type, std::string_view operation, const Value& change,
              Lane operand) {
  if (type.kind == TypeKind::pointer) {
    const Wide elements = operand.read(change[0]);
    return {advanced(old[0], operation == "-" ? -elements : elements, *type.element)};
  }
  const Lane own = lane_of(type);
  const bool is_shift = operation.size() == 2;
  const Lane working = type.kind == TypeKind::vector ? own : is_shift ? own.promoted() : operand;
  for (std::size_t i = 0; i < old.size(); ++i) {
    old[i] = converted(
        arithmetic(operation, working, converted(old[i], own, working), lane_at(change, i)),
        working, own);
  }
  return old;
}

}  // namespace

Value WorkItem::unary(const Node& expression) {
  const std::string& name = expression.name;
  const Node& operand = expression[0];
  if (name == "*") return load(place_of(expression), *expression.type);
  if (name == "&") return {place_of(operand).pointer};
  if (name == "++" || name == "--") {
    const std::size_t start = accesses_.size();
    const Place place = place_of(operand);
    if (std::ranges::any_of(std::span(accesses_).subspan(start), &Access::writes))
      unknown("a store within an increment");
    const Type& type = *operand.type;
    const Value old = load(place, type);
    const Value next = updated(old, type, name.substr(1), {{1}},
                               type.kind == TypeKind::pointer ? Lane{} : lane_of(type).promoted());
    store(place, next);
    return expression.is_postfix ? old : next;
  }
  const Lane lane = lane_of(*operand.converted);
  Value value = value_of(operand);
  for (Cell& cell : value) {
    if (name == "!") {
      cell = truth(!is_true(cell), *expression.type);
    } else if (name == "~") {
      cell = lane.wrapped(~cell.bits);
    } else {
      cell = arithmetic(name, lane, {}, cell);
    }
  }
  return value;
}

Value WorkItem::binary(const Node& expression) {
  const std::string& name = expression.name;
  if (name == "&&" || name == "||") return logical(expression);
  if (name == ",") {
    value_of(expression[0]);
    return value_of(expression[1]);
  }
  const std::vector<Value> operands = values_of(expression);
  if (operands[0].at(0).object != nullptr || operands[1].at(0).object != nullptr) {
    return pointer_operation(expression, operands[0][0], operands[1][0]);
  }
  const Lane lane = lane_of(*expression[0].converted);
  Value result(cells_in(*expression.type));
  for (std::size_t i = 0; i < result.size(); ++i) {
    const Cell& left = lane_at(operands[0], i);
    const Cell& right = lane_at(operands[1], i);
    const std::optional<bool> holds = compared(name, lane.read(left), lane.read(right));
    result[i] = holds ? truth(*holds, *expression.type) : arithmetic(name, lane, left, right);
  }
  return result;
}

Value WorkItem::logical(const Node& expression) {
  const bool is_or = expression.name == "||";
  if (expression.type->kind != TypeKind::vector) {
    return {truth(holds(expression[0]) == is_or ? is_or : holds(expression[1]), *expression.type)};
  }
  lane_of(*expression[0].converted);
  const std::vector<Value> operands = values_of(expression);
  Value result(expression.type->count);
  for (std::size_t i = 0; i < result.size(); ++i) {
    const bool first = is_true(lane_at(operands[0], i));
    result[i] = truth(first == is_or ? is_or : is_true(lane_at(operands[1], i)), *expression.type);
  }
  return result;
}

Value WorkItem::conditional(const Node& expression) {
  if (expression[0].converted->kind != TypeKind::vector)
    return value_of(expression[holds(expression[0]) ? 1 : 2]);
  const Lane lane = lane_of(*expression[0].converted);
  const std::vector<Value> parts = values_of(expression);
  Value result;
  for (std::size_t i = 0; i < parts[0].size(); ++i)
    result.push_back(parts[lane.has_top_bit(parts[0][i]) ? 1 : 2].at(i));
  return result;
}

Value WorkItem::assignment(const Node& expression) {
  const Type& type = *expression[0].type;
  const std::string_view operation(expression.name.data(), expression.name.size() - 1);
  const std::size_t start = accesses_.size();
  Place place;
  Value old;
  Value value;
  unsequenced(2, [&](std::size_t i) {
    if (i == 1) value = value_of(expression[1]);
    if (i == 0) place = place_of(expression[0]);
    if (i == 0 && !operation.empty()) old = load(place, type);
  });
  if (!operation.empty())
    value = updated(old, type, operation, value, lane_of(*expression[1].converted));
  const std::size_t stored = accesses_.size();
  store(place, value);
  for (std::size_t i = start; i < stored; ++i) {
    if (accesses_[i].writes && std::ranges::count(std::span(accesses_).subspan(stored),
                                                  accesses_[i].slot, &Access::slot) != 0) {
      unknown("two stores to one place in an expression");
    }
  }
  return value;
}

}  // namespace clstress::oracles
