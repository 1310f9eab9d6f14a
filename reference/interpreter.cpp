#include "reference/interpreter.hpp"

#include <algorithm>

#include "reference/builtin_call.hpp"
#include "reference/trace.hpp"

namespace clstress::reference {
namespace {

constexpr const char* inexact_branch = "a branch on a value that the specification leaves open";

Value compared(const ir::Instruction& instruction, const Value& a, const Value& b,
               const FloatRules& rules) {
  const auto wanted = static_cast<unsigned>(instruction.n);
  const bool needs_order = ((wanted & ir::less) != 0) != ((wanted & ir::greater) != 0);
  const unsigned possible = possible_orderings(a, b, instruction.from, needs_order, rules);
  if ((possible & wanted) == 0) return {};
  if ((possible & ~wanted) != 0) {
    const bool are_bounded = a.scalar.precision != Scalar::Precision::any &&
                             b.scalar.precision != Scalar::Precision::any;
    return {.scalar = Scalar::any(), .is_undecided = are_bounded && !rules.finite_only};
  }
  return integer_value(instruction.type.lanes > 1 ? -1 : 1, instruction.type);
}

}  // namespace

void Interpreter::start(std::uint32_t function, std::span<const Value> arguments,
                        std::uint32_t place) {
  const WorkGroup& group = run.group;
  const auto count = static_cast<std::uint32_t>(volume(group.size));
  const std::uint32_t size = run.partition.sub_group_size;
  const std::uint32_t sub_group = group.first_item + place / size * size;
  position = place;
  local_id = coordinates(group.size, run.partition.is_reversed ? count - 1 - place : place);
  accessors_.fill({group.first_item + place, group.first_item, sub_group, sub_group + size,
                   run.time, run.time});

  push_frame(run.executable.module.functions[function]);
  for (const ir::Operand& parameter : frames_.back().function->parameters) {
    std::copy_n(arguments.begin(), parameter.type.lanes, registers() + parameter.at);
    arguments = arguments.subspan(parameter.type.lanes);
  }
}

void Interpreter::resume() {
  waits_at = nullptr;
  while (!frames_.empty() && waits_at == nullptr) step();
  update_control_path();
}

void Interpreter::update_control_path() {
  path_.calls.clear();
  path_.iterations.clear();
  for (std::size_t i = 0; i < frames_.size(); ++i) {
    const Frame& frame = frames_[i];
    const auto& ends =
        run.executable.loop_ends[frame.function - run.executable.module.functions.data()];
    const std::size_t last = i + 1 < frames_.size() ? frames_[i + 1].first_loop : loops_.size();
    const auto repeated = std::span(loops_).subspan(frame.first_loop, last - frame.first_loop);
    run.budget.spend(1 + ends.size() / 4);
    for (auto loop = ends.begin(); loop != ends.end() && loop->first < frame.next; ++loop) {
      if (frame.next > loop->second) continue;
      const auto counted = std::ranges::find(repeated, loop->first, &Loop::start);
      path_.iterations.push_back(counted != repeated.end() ? counted->iteration : 0);
    }
    path_.calls.push_back(frame.next);
  }
}

const Value* Interpreter::use(ir::Register first, unsigned lanes) {
  const Value* value = registers() + first;
  for (unsigned i = 0; i < lanes; ++i) {
    if (value[i].is_set) return value;
  }
  if (lanes != 0) undefined("a use of an unset value");
  return value;
}

void Interpreter::require_certain() const {
  if (open_branches_ != 0) unknown(inexact_branch);
}

void Interpreter::log(LoggedAccess access) {
  access.depth = depth() + (is_in_builtin_ ? 1 : 0);
  if (sequence_.is_active()) sequence_.record(access, frames_.back().lifetime);
}

void Interpreter::push_frame(const ir::Function& function) {
  run.budget.spend(function.registers.size() / 8 + function.variables.size() / 8 + frames_.size());
  frames_.push_back(
      {&function, 0, ++run.lifetimes, registers_.size(), variables_.size(), loops_.size()});
  const std::size_t needed = registers_.size() + function.registers.size() + 1;
  if (needed > registers_.capacity()) {
    run.budget.allocate((needed - registers_.capacity()) * sizeof(Value));
    registers_.reserve(needed);
  }
  registers_.resize(needed, Value::unset());
  const std::size_t reserved = variables_.capacity();
  variables_.resize(variables_.size() + function.variables.size());
  run.budget.allocate((variables_.capacity() - reserved) * sizeof(void*));
}

void Interpreter::call_function(const ir::Call& site) {
  const ir::Function& callee = run.executable.module.functions[site.function];
  if (std::ranges::count(frames_, &callee, &Frame::function) != 0) undefined(recursion_cause);
  for (const ir::Operand& argument : site.arguments) use(argument.at, argument.type.lanes);
  const std::size_t caller = frames_.back().base;
  push_frame(callee);
  for (std::size_t i = 0; i < site.arguments.size(); ++i) {
    std::copy_n(&registers_[caller + site.arguments[i].at], site.arguments[i].type.lanes,
                registers() + callee.parameters[i].at);
  }
}

void Interpreter::return_from(const ir::Instruction& instruction) {
  const Value* result = use(instruction.a, instruction.type.lanes);
  const Frame frame = frames_.back();
  frames_.pop_back();
  if (!frames_.empty()) {
    const ir::Instruction& site = frames_.back().function->code[frames_.back().next - 1];
    std::copy_n(result, instruction.type.lanes, registers() + site.result);
  }
  for (; variables_.size() > frame.first_variable; variables_.pop_back()) {
    if (variables_.back() != nullptr) run.end_lifetime(*variables_.back());
  }
  registers_.resize(frame.base);
  loops_.resize(frame.first_loop);
  end_restrictions();
}

void Interpreter::enter_blocks(std::uint32_t target) {
  Frame& frame = frames_.back();
  const std::uint32_t next = frame.next;
  run.budget.spend(frame.function->blocks.size() / 8);
  for (const ir::Block& block : frame.function->blocks) {
    const auto is_inside = [&](std::uint32_t at) { return at >= block.body && at < block.end; };
    if (!is_inside(target) || is_inside(next - 1)) continue;
    for (frame.next = block.begin; frame.next < block.body;) step();
  }
  frame.next = next;
}

// Where two sides of a branch both pass a declaration, they must share the object.
void Interpreter::renew_variable(std::size_t index) {
  Object*& object = variables_[frames_.back().first_variable + index];
  if (object == nullptr) return;
  if (open_branches_ == 0) {
    run.end_lifetime(*std::exchange(object, nullptr));
  } else {
    object->reset(object->bytes);
  }
}

void Interpreter::jump_to(std::uint32_t target) {
  Frame& frame = frames_.back();
  if (target < frame.next) {
    const auto is_in_loop = [&] { return loops_.size() > frame.first_loop; };
    while (is_in_loop() && loops_.back().start > target) loops_.pop_back();
    if (!is_in_loop() || loops_.back().start != target) loops_.push_back({target});
    ++loops_.back().iteration;
  }
  frame.next = target;
}

// Advances whichever side is behind until both are at one instruction, and merges their registers.
void Interpreter::follow_both_sides(const ir::Instruction& branch) {
  constexpr unsigned most_open_branches = 32;
  const bool may_be_poison = run.may_hold_poison && !registers()[branch.a].is_undecided;
  if (++open_branches_ > most_open_branches || may_be_poison) unknown(inexact_branch);
  const std::vector<ir::Type>& types = frames_.back().function->registers;
  const std::size_t frame = frames_.size() - 1;
  const std::uint32_t fork = frames_[frame].next;
  const std::uint32_t outer = uncertain_lifetime_;
  run.budget.allocate(types.size() * sizeof(Value));
  std::vector<Value> other(registers(), registers() + types.size());
  std::uint32_t other_next = branch.c;
  frames_[frame].next = branch.b;
  try {
    while (frames_[frame].next != other_next) {
      if (frames_[frame].next > other_next) {
        std::ranges::swap_ranges(other, std::span(registers(), types.size()));
        std::swap(frames_[frame].next, other_next);
      }
      run.budget.spend(types.size());
      uncertain_lifetime_ = run.lifetimes;
      while (frames_.size() > frame + 1 || frames_[frame].next < other_next) {
        step();
        if (frames_[frame].next < fork) unknown(inexact_branch);
      }
    }
  } catch (const Obstacle& obstacle) {
    if (obstacle.status == Execution::Status::unknown && obstacle.why != inexact_branch) throw;
    run.current = &branch;
    unknown(inexact_branch);
  }
  for (std::size_t i = 0; i < types.size(); ++i) {
    registers()[i] = merged(registers()[i], other[i], types[i]);
  }
  run.budget.bytes -= types.size() * sizeof(Value);
  uncertain_lifetime_ = outer;
  --open_branches_;
}

Object& Interpreter::variable(std::size_t index) {
  Object*& object = variables_[frames_.back().first_variable + index];
  if (object == nullptr) {
    const ir::Variable& declared = frames_.back().function->variables[index];
    object = &run.make_object(declared.name, declared.space, declared.bytes, declared.alignment);
    object->variable = &declared;
    object->owner = accessors_[0].item;
    object->frame = depth() - 1;
  }
  return *object;
}

void Interpreter::compute_lanes(const ir::Instruction& instruction, Value* result) {
  using enum ir::Op;
  const ir::Type type = instruction.type, from = instruction.from;
  const FloatRules& rules = run.executable.rules;
  const unsigned lanes = type.lanes;
  const Value* a = use(instruction.a, instruction.op == splat ? 1
                                      : from.lanes != 0       ? from.lanes
                                                              : lanes);
  const auto each_lane = [&](const auto& value_of) {
    for (unsigned i = 0; i < lanes; ++i) result[i] = value_of(i);
  };
  if (type.kind == ir::Kind::floating) run.budget.spend(2ULL * lanes);
  switch (instruction.op) {
    case splat: each_lane([&](unsigned /*lane*/) { return *a; }); break;
    case negate: each_lane([&](unsigned i) { return negated(a[i], type, rules); }); break;
    case convert:
      each_lane([&](unsigned i) { return converted(a[i], from, type, rules); });
      run.note_conversion(from, a, result);
      break;
    case reinterpret: {
      // Between vectors of different lengths the result is implementation-defined.
      const bool is_fixed = from.lanes == lanes || (from.lanes == 4 && lanes == 3);
      each_lane(
          [&](unsigned i) { return is_fixed ? reinterpreted(a[i], from, type) : Value::any(); });
      break;
    }
    case compare: {
      const Value* b = use(instruction.b, lanes);
      each_lane([&](unsigned i) { return compared(instruction, a[i], b[i], rules); });
      break;
    }
    case select: {
      const Value* b = use(instruction.b, lanes);
      const Value* c = use(instruction.c, lanes);
      each_lane([&](unsigned i) {
        if (!a[i].is_exact()) return merged(b[i], c[i], type);
        return a[i].scalar.bits >> (8 * from.bytes - 1) != 0 ? b[i] : c[i];
      });
      break;
    }
    default: {
      const Value* b = use(instruction.b, lanes);
      each_lane([&](unsigned i) { return binary_result(instruction.op, a[i], b[i], type, rules); });
    }
  }
}

void Interpreter::step() {
  using enum ir::Op;
  Frame& frame = frames_.back();
  const ir::Instruction& instruction = frame.function->code[frame.next++];
  const ir::Module& module = run.executable.module;
  const ir::Type type = instruction.type;
  const std::uint64_t n = instruction.n;
  Value* const result = &registers_[frame.base + instruction.result];
  run.current = &instruction;
  run.budget.spend(1 + type.lanes / 2);
  if (Trace* trace = run.executable.trace) trace->note_step(*this, instruction);

  switch (instruction.op) {
    case constant: std::fill_n(result, type.lanes, Value{{.bits = n}}); break;
    case any: std::fill_n(result, type.lanes, Value::any()); break;
    case nan: std::fill_n(result, type.lanes, Value{{.precision = Scalar::Precision::nan}}); break;
    case unset: std::fill_n(result, type.lanes, Value::unset()); break;
    case move:
      for (unsigned i = 0; i < type.lanes; ++i) result[i] = registers()[instruction.a + i];
      break;

    case address: *result = variable(n).pointer(); break;
    case static_address: {
      Object& object = *run.variables[n];
      if (object.space == ir::Space::local && depth() > 1) {
        unknown("a call of a kernel that has local variables");
      }
      run.uses_global_variable |=
          !run.is_initialising && !object.is_const && object.space == ir::Space::global;
      *result = object.pointer();
      break;
    }
    case advance: {
      const Value& pointer = *use(instruction.a);
      const Value& count = *use(instruction.b);
      const WideInteger bytes = number_in(count, instruction.from) * static_cast<std::int64_t>(n);
      *result = count.is_exact() ? advanced(pointer, bytes) : Value::any();
      break;
    }
    case distance:
      *result = pointer_difference(*use(instruction.a), *use(instruction.b), n, type);
      break;
    case member: *result = member_of(*use(instruction.a), n, instruction.b); break;
    case cast_pointer:
      *result = with_whole_object(*use(instruction.a), static_cast<ir::Space>(n));
      break;
    case restrict_: *result = restrict_pointer(*use(instruction.a), n); break;
    case load:
      this->load(*use(instruction.a), n, type, instruction.c, instruction.flags, result);
      break;
    case store:
      this->store(*use(instruction.a), n, type, instruction.c, instruction.flags,
                  use(instruction.b, type.lanes));
      break;
    case claim:
    case copy:
    case zero:
    case clobber: write_block(instruction); break;
    case renew: renew_variable(n); break;
    case declare: {
      Object& object = variable(n);
      object.reset(object.bytes);
      object.is_const = false;
      break;
    }
    case seal: use(instruction.a)->object->is_const = true; break;

    case open_operands: sequence_.open(depth(), frame.lifetime); break;
    case next_operand: sequence_.next_operand(); break;
    case close_operands: sequence_.close((instruction.flags & ir::writes) != 0); break;
    case sequence_point: sequence_.sequence_point(); break;
    case touch:
      log({.lifetime = frame.lifetime,
           .begin = instruction.a,
           .end = instruction.a + 1,
           .writes = (instruction.flags & ir::writes) != 0});
      break;

    case jump:
      if ((instruction.flags & ir::enters_blocks) != 0) enter_blocks(n);
      jump_to(n);
      break;
    case branch: {
      const Value& condition = *use(instruction.a);
      if (condition.is_exact() || condition.is_nonzero) {
        const bool holds =
            condition.is_nonzero || condition.scalar.bits != 0 || condition.object != nullptr;
        frame.next = holds ? instruction.b : instruction.c;
      } else {
        follow_both_sides(instruction);
      }
      break;
    }
    case call: call_function(module.calls[n]); break;
    case builtin:
      is_in_builtin_ = true;
      call_builtin(BuiltinCall(*this, instruction));
      if (waits_at != nullptr && type.lanes == 0) log({.is_shared = true});
      is_in_builtin_ = false;
      break;
    case return_: return_from(instruction); break;
    case undefined: reference::undefined(module.messages[n]);
    case unsupported: unknown(module.messages[n]);
    default: compute_lanes(instruction, result);
  }
}

}  // namespace clstress::reference
