// Lvalues, and the loads and stores through them.
#include <algorithm>

#include "core/text.hpp"
#include "language/queries.hpp"
#include "reference/work_item.hpp"

namespace clstress::oracles {
namespace {

Place part_of(Place whole, std::uint64_t offset, std::uint64_t cells) {
  Cell& pointer = whole.pointer;
  if (pointer.bits + whole.cells > pointer.end) undefined("an access out of bounds");
  pointer.begin = pointer.bits += offset;
  pointer.end = pointer.begin + cells;
  return {pointer, cells};
}

std::vector<unsigned> lanes_named(const std::string& name, unsigned width) {
  std::vector<unsigned> lanes;
  if (name == "lo" || name == "hi" || name == "even" || name == "odd") {
    const unsigned half = (width + 1) / 2;
    for (unsigned i = 0; i < half; ++i) {
      lanes.push_back(name == "lo" ? i : name == "hi" ? half + i : 2 * i + (name == "odd" ? 1 : 0));
    }
  } else {
    const std::string letters = lower_case(name);
    const bool is_numbered = letters.starts_with('s');
    const std::string_view digits = is_numbered ? "0123456789abcdef" : "xyzwrgba";
    for (const char letter : letters.substr(is_numbered ? 1 : 0)) {
      lanes.push_back(static_cast<unsigned>(digits.find(letter)) % (is_numbered ? 16 : 4));
    }
  }
  if (std::ranges::max(lanes) >= width) undefined("the fourth lane of a vector of three");
  return lanes;
}

}  // namespace

Cell advanced(Cell pointer, Wide elements, const Type& element) {
  const Wide index = pointer.bits + elements * cells_in(element);
  if (index < pointer.begin || index > pointer.end) undefined("a pointer moved out of bounds");
  pointer.bits = static_cast<std::uint64_t>(index);
  return pointer;
}

Object& WorkItem::object_of(const Node& variable) {
  if (const auto known = variables_.find(&variable); known != variables_.end())
    return *known->second;
  const Type* scalar = variable.type;
  while (scalar->kind == TypeKind::array) scalar = scalar->element;
  const Space space = std::max(variable.type->space, scalar->space);
  if (space == Space::global || (variable.is_static && space != Space::constant))
    unknown("a global variable");
  if (scalar->is_restrict && (variable.kind != Kind::parameter || !variable.parent->is_kernel)) {
    unknown("a restrict pointer other than a kernel's argument");
  }
  Variables& owner = space == Space::constant ? grid_.constants
                     : space == Space::local  ? grid_.group_variables
                                              : variables_;
  if (owner.contains(&variable)) return *owner[&variable];
  Object& object = grid_.make_object(space, cells_in(*variable.type));
  owner[&variable] = &object;
  if (space == Space::constant) {
    if (variable.children.empty()) unknown("a constant with no initialiser");
    const Value value = initial_value(variable[0], *variable.type);
    for (std::size_t i = 0; i < value.size(); ++i) object.slots[i].cell = value[i];
  }
  return object;
}

Place WorkItem::place_of(const Node& expression) {
  grid_.spend(1);
  const Type& type = *expression.type;
  if (expression.kind == Kind::parentheses) return place_of(expression[0]);
  if (expression.kind == Kind::member) return member_place(expression);
  if (expression.kind == Kind::swizzle) return swizzle_place(expression);
  if (expression.kind == Kind::subscript) {
    if (expression[0].converted->kind != TypeKind::pointer)
      unknown("a subscript of what is not a pointer");
    const std::vector<Value> parts = values_of(expression);
    return {advanced(parts[0][0], lane_of(*expression[1].converted).read(parts[1][0]), type),
            cells_in(type)};
  }
  if (expression.kind == Kind::unary && expression.name == "*")
    return {value_of(expression[0])[0], cells_in(type)};
  if (expression.kind == Kind::reference && expression.is_lvalue && expression.target != nullptr) {
    Object& object = object_of(*expression.target);
    return {pointer_to(object), object.cells};
  }
  if (expression.is_lvalue) unknown("a string or a compound literal");
  Object& temporary = grid_.make_object(Space::private_, cells_in(type));
  const Value value = unconverted(expression);
  for (std::size_t i = 0; i < value.size(); ++i) temporary.slots[i].cell = value[i];
  return {pointer_to(temporary), temporary.cells};
}

Place WorkItem::member_place(const Node& expression) {
  const Node& base = expression[0];
  const Type& record = expression.is_arrow ? *base.converted->element : *base.type;
  const std::uint64_t cells = cells_in(record);
  const Place whole = expression.is_arrow ? Place{value_of(base)[0], cells} : place_of(base);
  std::uint64_t offset = 0;
  for (const Node* field : fields_of(*record.declaration)) {
    if (field->type->is_restrict) unknown("a restrict field");
    if (field == expression.target) return part_of(whole, offset, cells_in(*field->type));
    offset += cells_in(*field->type);
  }
  unknown("a member of an anonymous struct");
}

Place WorkItem::swizzle_place(const Node& expression) {
  const Node& base = expression[0];
  const Type& vector = expression.is_arrow ? *base.converted->element : *base.type;
  Place place = expression.is_arrow ? Place{value_of(base)[0], vector.count} : place_of(base);
  std::vector<unsigned> lanes = lanes_named(expression.name, vector.count);
  for (unsigned& lane : lanes) lane = place.lanes.empty() ? lane : place.lanes.at(lane);
  place.lanes = std::move(lanes);
  return place;
}

Slot& WorkItem::touch(const Place& place, std::uint64_t cell, bool writes) {
  grid_.spend(1);
  const Cell& pointer = place.pointer;
  if (pointer.bits + place.cells > pointer.end) undefined("an access out of bounds");
  Object& object = *pointer.object;
  Slot& slot = object.touch(pointer.bits + cell, writes,
                            object.space == Space::local ? local_time_ : global_time_);
  accesses_.push_back({&slot, writes});
  return slot;
}

// For both of these, a compiler may move the whole vector to reach one lane.
Value WorkItem::load(const Place& place, const Type& type) {
  Value value;
  for (std::uint64_t i = 0; i < place.cells; ++i) value.push_back(touch(place, i, false).cell);
  if (!place.lanes.empty()) {
    Value chosen;
    for (const unsigned lane : place.lanes) chosen.push_back(value[lane]);
    value = std::move(chosen);
  }
  for (Cell& cell : value) {
    if (!cell.is_set && type.kind != TypeKind::structure)
      undefined("a value used before it is set");
    if (cell.object != nullptr && !cell.object->is_alive)
      undefined("a pointer to a variable that is gone");
    if (!cell.origin) cell.origin = place.pointer.object->argument;
  }
  return value;
}

void WorkItem::store(const Place& place, const Value& value) {
  if (place.pointer.object->space == Space::constant) undefined("a store to constant memory");
  for (std::uint64_t i = 0; i < place.cells; ++i) {
    Slot& slot = touch(place, i, true);
    if (place.lanes.empty()) slot.cell = value.at(i);
  }
  for (std::size_t i = 0; i < place.lanes.size(); ++i)
    touch(place, place.lanes[i], true).cell = value.at(i);
}

void WorkItem::unsequenced(std::size_t count, const std::function<void(std::size_t)>& operand) {
  std::vector<std::size_t> ends{accesses_.size()};
  for (std::size_t i = 0; i < count; ++i) {
    operand(i);
    if (accesses_.size() != ends.back()) ends.push_back(accesses_.size());
  }
  const auto all = std::span(accesses_).subspan(ends.front());
  if (ends.size() <= 2 || std::ranges::none_of(all, &Access::writes)) return;

  grid_.spend(all.size() / 4);
  std::unordered_map<const Slot*, bool> earlier;  // Whether it was written.
  for (std::size_t i = 1; i < ends.size(); ++i) {
    const auto own = std::span(accesses_).subspan(ends[i - 1], ends[i] - ends[i - 1]);
    for (const Access& access : own) {
      if (access.slot == nullptr) unknown("a barrier inside an operand");
      const auto met = earlier.find(access.slot);
      if (met != earlier.end() && (met->second || access.writes))
        undefined("operands whose order matters");
    }
    for (const Access& access : own) earlier[access.slot] |= access.writes;
  }
}

}  // namespace clstress::oracles
