// Dispatches built-ins, and carries out the short families: work-item functions, pure functions,
// vector loads and stores, and address space queries.
#include "reference/builtin_call.hpp"

#include <bit>

#include "core/text.hpp"

namespace clstress::reference {
namespace {

void query_sub_group(const BuiltinCall& call) {
  const std::string& name = call.name;
  const std::uint64_t size = call.run.partition.sub_group_size;
  const std::uint64_t items = volume(call.run.group.size);

  call.run.depends_on_groups = call.run.depends_on_sub_groups = true;
  if (name == "get_sub_group_id") {
    call.give_number(call.item.position / size);
  } else if (name == "get_sub_group_local_id") {
    call.give_number(call.sub_group_local_id());
  } else if (name == "get_sub_group_size") {
    call.give_number(call.sub_group_size());
  } else if (name == "get_max_sub_group_size") {
    call.give_number(size);
  } else if (name == "get_num_sub_groups") {
    call.give_number((items + size - 1) / size);
  } else if (name == "get_enqueued_num_sub_groups") {
    call.give_number((volume(call.run.partition.local) + size - 1) / size);
  } else {
    query_sub_group_mask(call);
  }
}

std::uint64_t query_work_item(const BuiltinCall& call) {
  Run& run = call.run;
  const std::string_view name = std::string_view(call.name).substr(std::size("get_") - 1);
  const Sizes& local_id = call.item.local_id;
  Sizes id{};
  for (std::size_t i = 0; i < id.size(); ++i) {
    id[i] = run.group.id[i] * run.partition.local[i] + local_id[i];
  }
  const auto of_dimension = [&](const Sizes& sizes, std::uint64_t otherwise) {
    const WideInteger dimension = call.number(0);
    return dimension < 3 ? sizes[static_cast<std::size_t>(dimension)] : otherwise;
  };
  if (name == "global_id") return of_dimension(id, 0) + of_dimension(run.offset, 0);
  if (name == "global_size") return of_dimension(run.global, 1);
  if (name == "global_offset") return of_dimension(run.offset, 0);
  if (name == "global_linear_id") return linear_index(run.global, id);
  if (name == "work_dim") return run.plan.global.size();
  run.depends_on_groups = true;
  if (name == "local_id") return of_dimension(local_id, 0);
  if (name == "local_size") return of_dimension(run.group.size, 1);
  if (name == "group_id") return of_dimension(run.group.id, 0);
  if (name == "num_groups") return of_dimension(run.groups, 1);
  if (name == "enqueued_local_size") return of_dimension(run.partition.local, 1);
  return linear_index(run.group.size, local_id);
}

void call_pure_function(const BuiltinCall& call) {
  std::vector<Operand> operands;
  operands.reserve(call.count());
  for (std::size_t i = 0; i < call.count(); ++i) {
    if (call.type(i).kind == ir::Kind::pointer) continue;
    Operand& operand = operands.emplace_back(Operand{scalar_type(call.type(i))});
    operand.lanes.reserve(call.type(i).lanes);
    for (const Value& lane : std::span(call.lanes(i), call.type(i).lanes)) {
      operand.lanes.push_back(lane.scalar);
    }
  }
  if (operands.empty()) call.refuse();
  // What the specification leaves to the implementation needs no high-precision arithmetic.
  const Accuracy accuracy = call.builtin.properties->accuracy;
  const bool is_approximate = accuracy == Accuracy::ulps || accuracy == Accuracy::by_formula;
  call.run.budget.spend(operands[0].lanes.size() * (is_approximate ? 200 : 10));
  const std::vector<Operand> results = call.builtin.math(operands, call.run.executable.rules);

  const auto unpack = [&](std::size_t index, ir::Type type, Value* lanes) {
    if (index >= results.size() || results[index].lanes.size() != type.lanes ||
        results[index].type.bytes != type.bytes) {
      call.refuse();
    }
    for (unsigned i = 0; i < type.lanes; ++i) lanes[i] = {results[index].lanes[i]};
  };
  unpack(0, call.instruction.type, call.result());
  if (call.builtin.properties->domain == ArgumentDomain::fits_result) {
    call.run.note_conversion(call.type(0), call.lanes(0), call.result());
  }
  if (operands.size() == call.count()) return;
  const Value& pointer = call.value(call.count() - 1);
  ir::Type stored = call.operand(call.count() - 1).pointee;
  std::array<Value, 16> lanes;
  unpack(1, stored, lanes.data());
  if (stored.lanes == 3) lanes[stored.lanes++] = Value::any();
  call.item.store(pointer, 0, stored, stored.bytes * stored.lanes, 0, lanes.data());
}

Rounding rounding_in(std::string_view name) {
  return name.ends_with("_rtz")   ? Rounding::toward_zero
         : name.ends_with("_rtp") ? Rounding::up
         : name.ends_with("_rtn") ? Rounding::down
                                  : Rounding::nearest_even;
}

void move_vector(const BuiltinCall& call, bool stores) {
  const std::size_t first = stores ? 1 : 0;
  const ir::Type own = stores ? call.type(0) : call.instruction.type;
  ir::Type in_memory = call.operand(first + 1).pointee;
  in_memory.lanes = own.lanes;
  const bool is_half = contains(call.name, "_half");
  const bool is_aligned = contains(call.name, "a_half");
  const unsigned stride = in_memory.bytes * (is_aligned ? std::bit_ceil(own.lanes) : own.lanes);
  const unsigned alignment = is_aligned ? stride : in_memory.bytes;
  const Value pointer = advanced(call.value(first + 1), call.number(first) * stride);
  const unsigned flags = is_half ? ir::may_alias : 0;  // Halves are often kept in a ushort.

  std::array<Value, 16> lanes;
  const auto convert_lanes = [&](ir::Type from, ir::Type to) {
    FloatRules rules = call.run.executable.rules;
    rules.may_flush_half = rules.embedded_profile;  // Only arithmetic on halves may flush them.
    for (unsigned i = 0; is_half && i < own.lanes; ++i) {
      lanes[i] = {convert(lanes[i].scalar, scalar_type(from), scalar_type(to),
                          rounding_in(call.name), false, rules)};
    }
  };
  if (stores) {
    std::copy_n(call.lanes(0), own.lanes, lanes.begin());
    convert_lanes(own, in_memory);
    if (is_aligned && own.lanes == 3) lanes[in_memory.lanes++] = Value::any();
    call.item.store(pointer, 0, in_memory, alignment, flags, lanes.data());
  } else {
    call.item.load(pointer, 0, in_memory, alignment, flags, lanes.data());
    convert_lanes(in_memory, own);
    std::copy_n(lanes.begin(), own.lanes, call.result());
  }
}

void query_address_space(const BuiltinCall& call) {
  const Value& pointer = call.value(0);
  if (!pointer.is_exact() || call.name == "get_fence") {
    call.give(Value::any());
    return;
  }
  const ir::Space wanted = call.name == "to_global"  ? ir::Space::global
                           : call.name == "to_local" ? ir::Space::local
                                                     : ir::Space::private_;
  call.give(pointer.object != nullptr && pointer.object->space == wanted ? pointer : Value{});
}

}  // namespace

void call_builtin(const BuiltinCall& call) {
  using enum BuiltinCategory;
  const BuiltinProperties* properties = call.builtin.properties;
  if (properties == nullptr || properties->category == pipe) call.refuse();
  for (std::size_t i = 0; i < call.count(); ++i) call.lanes(i);
  if (properties->collective != CollectiveScope::none || properties->category == sub_group) {
    call.item.require_certain();
    call.run.depends_on_groups = true;
    call.run.depends_on_sub_groups |= properties->collective != CollectiveScope::work_group;
    call.item.waits_at = &call.instruction;
    return;
  }
  switch (properties->category) {
    case work_item:
      if (contains(call.name, "sub_group")) {
        query_sub_group(call);
      } else {
        call.give_number(query_work_item(call));
      }
      break;
    case vector_load: move_vector(call, false); break;
    case vector_store: move_vector(call, true); break;
    case address_space: query_address_space(call); break;
    case atomic: call_atomic(call); break;
    case image: call_image_function(call); break;
    case printf: call_printf(call); break;
    case synchronisation:    // A fence alone orders nothing between work-items.
    case async_copy: break;  // prefetch
    default:
      if (!call.builtin.math) call.refuse();
      call_pure_function(call);
  }
}

}  // namespace clstress::reference
