#include "reference/values.hpp"

#include "language/queries.hpp"
#include "reference/memory.hpp"

namespace clstress::oracles {
namespace {

bool is_alike(const Type& a, const Type& b) {
  if (a.kind != b.kind || a.count != b.count || a.bytes != b.bytes ||
      a.declaration != b.declaration)
    return false;
  return a.element == nullptr || is_alike(*a.element, *b.element);
}

Value converted_pointer(Value value, const Type& from, const Type& to) {
  if (from.kind != TypeKind::pointer) unknown("a pointer made from a number");
  const Type& before = *from.element;
  const Type& after = *to.element;
  if (!is_alike(before, after) || (before.is_const && !after.is_const) ||
      (before.is_volatile && !after.is_volatile)) {
    unknown("a pointer cast to another type");
  }
  if (after.kind != TypeKind::array && after.space != Space::generic &&
      after.space != value.at(0).object->space) {
    undefined("a pointer cast to the wrong address space");
  }
  return value;
}

Cell exact(Lane lane, Wide number) {
  if (lane.is_signed && (number < lane.least() || number > lane.most()))
    undefined("signed overflow");
  return lane.wrapped(number);
}

}  // namespace

void undefined(std::string why) { throw Obstacle{Evaluation::Status::undefined, std::move(why)}; }
void unknown(std::string why) { throw Obstacle{Evaluation::Status::unknown, std::move(why)}; }

Lane lane_of(const Type& type) {
  const Type& scalar = type.kind == TypeKind::vector ? *type.element : type;
  if (scalar.kind == TypeKind::boolean) return {1, false};
  if (scalar.kind != TypeKind::integer) unknown("arithmetic on what is not an integer");
  return {scalar.bytes * 8, scalar.is_signed};
}

std::uint64_t cells_in(const Type& type) {
  constexpr std::uint32_t most_bytes = 1 << 20;
  if (type.bytes > most_bytes) unknown("a very large object");
  if (type.kind == TypeKind::vector || type.kind == TypeKind::array)
    return type.count * cells_in(*type.element);
  if (type.kind == TypeKind::structure && type.declaration != nullptr) {
    std::uint64_t cells = 0;
    for (const Node* field : fields_of(*type.declaration)) cells += cells_in(*field->type);
    if (cells != 0) return cells;
  }
  if (type.is_scalar() || type.kind == TypeKind::boolean || type.kind == TypeKind::pointer ||
      type.kind == TypeKind::image || type.kind == TypeKind::sampler) {
    return 1;
  }
  unknown("a union, enumeration or opaque type");
}

bool is_true(const Cell& cell) { return cell.bits != 0 || cell.object != nullptr; }

Cell converted(const Cell& cell, Lane from, Lane to) {
  const Wide number = from.read(cell);
  if (to.is_signed && (number < to.least() || number > to.most())) {
    unknown("a conversion to a signed type that cannot hold the value");
  }
  Cell result = to.wrapped(to.bits == 1 ? static_cast<Wide>(number != 0) : number);
  result.origin = cell.origin;
  return result;
}

Value converted(Value value, const Type& from, const Type& to) {
  if (&from == &to) return value;
  if (to.kind == TypeKind::void_) return {};
  if (to.kind == TypeKind::pointer) return converted_pointer(std::move(value), from, to);
  if (from.kind == to.kind && from.name == to.name && is_alike(from, to)) return value;
  if (from.kind == TypeKind::vector) unknown("a cast of a vector");
  if (from.kind == TypeKind::boolean && to.kind == TypeKind::vector)
    unknown("a vector made from a bool");
  return Value(cells_in(to), converted(value.at(0), lane_of(from), lane_of(to)));
}

Cell arithmetic(std::string_view operation, Lane lane, const Cell& left, const Cell& right) {
  const Wide a = lane.read(left);
  const auto places = static_cast<unsigned>(right.bits % lane.bits);
  if (operation == ">>") return lane.wrapped(a >> places);
  if (operation == "<<") {
    if (a < 0) undefined("a negative number shifted left");
    return exact(lane, a << places);
  }
  const Wide b = lane.read(right);
  if (operation == "+") return exact(lane, a + b);
  if (operation == "-") return exact(lane, a - b);
  if (operation == "*") return exact(lane, lane.is_signed ? a * b : left.bits * right.bits);
  if (operation == "&") return lane.wrapped(a & b);
  if (operation == "|") return lane.wrapped(a | b);
  if (operation == "^") return lane.wrapped(a ^ b);
  if (b == 0) undefined("division by zero");
  const Cell quotient = exact(lane, a / b);
  return operation == "/" ? quotient : lane.wrapped(a % b);
}

std::optional<bool> compared(std::string_view operation, Wide left, Wide right) {
  if (operation == "==") return left == right;
  if (operation == "!=") return left != right;
  if (operation == "<") return left < right;
  if (operation == ">") return left > right;
  if (operation == "<=") return left <= right;
  if (operation == ">=") return left >= right;
  return std::nullopt;
}

}  // namespace clstress::oracles
