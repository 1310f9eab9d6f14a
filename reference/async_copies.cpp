// Asynchronous copies. The data moves at the call, and until the wait no work-item may write the
// source or touch the destination.
#include "reference/builtin_call.hpp"

namespace clstress::reference {
namespace {

// The copy is made by no work-item in particular, so only a barrier orders an access before it.
void claim_for_copy(const BuiltinCall& call, const Value& pointer, std::uint32_t bytes,
                    std::uint32_t alignment, bool writes, std::uint64_t event) {
  Run& run = call.run;
  Object& object = call.item.locate(pointer, bytes, alignment);
  const auto begin = static_cast<std::uint32_t>(pointer.scalar.bits);
  const std::uint32_t end = begin + bytes;
  Accessor copier = call.item.accessor(object.space);
  copier.item = UINT32_MAX;
  copier.sub_group_end = 0;
  for (std::uint32_t offset = begin; offset < end; ++offset) {
    AccessHistory& history = object.history_at(offset);
    if (!copier.follows(history.writes) || !copier.follows(history.atomics) ||
        (writes && !copier.follows(history.reads))) {
      undefined("a data race with an asynchronous copy on " + object.description());
    }
    // After the wait it is ordered before all that this group does, but not before other groups.
    Accesses& own = writes ? history.writes : history.reads;
    own = {run.group.first_item, own.time(), std::max(Scope::group, copier.scope_with(own))};
  }
  std::vector<PendingCopy>& copies = run.group.copies;
  run.budget.spend(bytes / 2 + copies.size());
  for (const PendingCopy& other : copies) {
    if (other.object == &object && other.begin < end && begin < other.end &&
        (writes || other.writes)) {
      undefined("overlapping asynchronous copies on " + object.description());
    }
  }
  if (writes && run.is_sampled) object.note_written(0, begin, end);
  copies.push_back({event, &object, begin, end, writes});
}

std::uint64_t start_copy(const BuiltinCall& call) {
  Run& run = call.run;
  const bool is_strided = call.name == "async_work_group_strided_copy";
  if (!is_strided && call.name != "async_work_group_copy") call.refuse();
  auto event = static_cast<std::uint64_t>(call.number(call.count() - 1));
  if (event == 0) {
    event = ++run.lifetimes;
    run.budget.allocate(64);
    run.group.events.insert(event);
  } else if (!run.group.events.contains(event)) {
    undefined("an event that no copy has returned");
  }
  const ir::Type type = call.operand(0).pointee;
  const std::uint32_t element = type.bytes * (type.lanes == 3 ? 4 : type.lanes);
  const WideInteger stride = is_strided ? call.number(3) : 1;
  const WideInteger count = call.number(2);
  if (stride == 0) undefined("a copy with a stride of 0");
  if (count > UINT32_MAX / 128) unknown("a very long asynchronous copy");
  const Value& target = call.value(0);
  const Value& source = call.value(1);
  const bool gathers = call.item.locate(target, 0, element).space == ir::Space::local;
  const auto piece = static_cast<std::uint32_t>(stride == 1 ? count * element : element);
  for (WideInteger done = 0; done < count * element; done += piece) {
    const Value to = advanced(target, gathers ? done : done * stride);
    const Value from = advanced(source, gathers ? done * stride : done);
    claim_for_copy(call, from, piece, element, false, event);
    claim_for_copy(call, to, piece, element, true, event);
    to.object->copy(to.scalar.bits, *from.object, from.scalar.bits, piece, call.instruction.line);
  }
  return event;
}

std::vector<std::uint64_t> awaited_events(const BuiltinCall& call) {
  const ir::Type type = call.operand(1).pointee;
  std::vector<std::uint64_t> events;
  for (WideInteger i = 0; i < call.number(0); ++i) {
    Value event;
    call.item.load(advanced(call.value(1), i * type.bytes), 0, type, 1, ir::may_alias, &event);
    if (!event.is_exact() || !call.run.group.events.contains(event.scalar.bits)) {
      undefined("a wait for an event that no copy has returned");
    }
    events.push_back(event.scalar.bits);
  }
  return events;
}

}  // namespace

void call_async_copy(std::span<const BuiltinCall> calls) {
  const BuiltinCall& first = calls[0];
  const auto require = [&](bool is_uniform) {
    if (!is_uniform) undefined("an argument of " + first.name + " that differs between work-items");
  };
  if (first.name == "wait_group_events") {
    const std::vector<std::uint64_t> events = awaited_events(first);
    for (const BuiltinCall& call : calls) require(awaited_events(call) == events);
    for (const std::uint64_t event : events) {
      first.run.group.events.erase(event);
      std::erase_if(first.run.group.copies,
                    [&](const PendingCopy& copy) { return copy.event == event; });
    }
    return;
  }
  for (const BuiltinCall& call : calls) {
    for (std::size_t i = 0; i < call.count(); ++i) {
      require(call.value(i).scalar == first.value(i).scalar &&
              call.value(i).object == first.value(i).object);
    }
  }
  const std::uint64_t event = start_copy(first);
  for (const BuiltinCall& call : calls) call.give_number(event);
}

}  // namespace clstress::reference
