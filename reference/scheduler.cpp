#include "reference/scheduler.hpp"

#include <algorithm>
#include <bit>

#include "reference/builtin_call.hpp"
#include "reference/images.hpp"
#include "reference/sampling.hpp"

namespace clstress::reference {
namespace {

constexpr std::uint32_t buffer_alignment = 128;  // The least that a device may give.

class Scheduler {
 public:
  Scheduler(Run& run, std::uint32_t function) : run_(run), function_(function) {}

  void make_variables();
  void make_arguments();
  void run_group(const Sizes& id);

 private:
  using Items = std::span<Interpreter* const>;

  Object* make_argument(const ArgumentPlan& planned, const ir::Operand& parameter);
  void run_sub_group(Items items);
  void complete_call(Interpreter& waiting, Items items);

  Run& run_;
  std::uint32_t function_;
  std::vector<Value> arguments_;  // Lane by lane.
  std::vector<Object*> local_objects_;
  std::deque<Interpreter> interpreters_;
};

void Scheduler::make_variables() {
  const std::vector<ir::Variable>& variables = run_.executable.module.variables;
  for (const ir::Variable& declared : variables) {
    Object& object =
        run_.make_object(declared.name, declared.space, declared.bytes, declared.alignment);
    object.is_const = declared.is_const;
    run_.variables.push_back(&object);
    if (declared.space == ir::Space::local) local_objects_.push_back(&object);
  }
  run_.group.size = {1, 1, 1};
  Interpreter initialiser(run_);
  initialiser.start(0, {}, 0);
  initialiser.resume();
  run_.is_initialising = false;
}

Object* Scheduler::make_argument(const ArgumentPlan& planned, const ir::Operand& parameter) {
  const KernelArgument& argument = planned.argument;
  const auto make = [&](ir::Space space, std::uint64_t bytes) {
    return &run_.make_object(argument.name, space, bytes, buffer_alignment);
  };
  switch (argument.kind) {
    case ArgumentKind::value: return make(ir::Space::private_, planned.bytes);
    case ArgumentKind::global: return make(ir::Space::global, planned.bytes);
    case ArgumentKind::constant: return make(ir::Space::constant, planned.bytes);
    case ArgumentKind::image: return make(ir::Space::global, ImageShape(planned).bytes());
    case ArgumentKind::local: {
      // Only the alignment of its element type is promised.
      Object* object = make(ir::Space::local, planned.bytes);
      const std::uint32_t element = std::max(argument.bytes, 1U);
      object->alignment = parameter.pointee.lanes != 0 ? element : element & -element;
      local_objects_.push_back(object);
      return object;
    }
    default: return nullptr;
  }
}

void Scheduler::make_arguments() {
  const auto& parameters = run_.executable.module.functions[function_].parameters;
  if (parameters.size() != run_.plan.arguments.size()) unknown("a kernel with another signature");
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const ArgumentPlan& planned = run_.plan.arguments[i];
    const ir::Type type = parameters[i].type;
    if (planned.is_null) {
      run_.arguments.push_back(nullptr);
      arguments_.emplace_back();
      continue;
    }
    if (planned.same_as) {
      Object* shared = run_.arguments.at(*planned.same_as);
      if (shared->host_data->argument.kind != planned.argument.kind) {
        unknown("one buffer as a global and as a constant argument");
      }
      run_.arguments.push_back(shared);
      run_.has_aliased_arguments = true;
      arguments_.push_back(shared->pointer());
      continue;
    }
    Object* object = run_.arguments.emplace_back(make_argument(planned, parameters[i]));
    if (object == nullptr) {
      const bool is_sampler = planned.argument.kind == ArgumentKind::sampler;
      arguments_.push_back(is_sampler ? Value{{.bits = sampler_bits(planned.sampler)}}
                                      : Value::any());
      continue;
    }
    if (object->space != ir::Space::local) object->host_data = &planned;
    object->origin = i < UINT8_MAX ? i + 1 : 0;
    object->is_const = object->space == ir::Space::constant;
    if (type.kind == ir::Kind::pointer) {
      arguments_.push_back(object->pointer());
      continue;
    }
    if (type.bytes > 8 || object->bytes < type.bytes * type.lanes)
      unknown("an argument that the host cannot fill");
    for (unsigned lane = 0; lane < type.lanes; ++lane) {
      arguments_.push_back(object->read(lane * type.bytes, type));
    }
  }
}

// Carries out the call that `waiting` is at, and resumes all who take part in it.
void Scheduler::complete_call(Interpreter& waiting, Items items) {
  run_.current = waiting.waits_at;
  const BuiltinCall own(waiting, *waiting.waits_at);
  const CollectiveScope scope = own.builtin.properties->collective;
  std::vector<BuiltinCall> calls;
  calls.reserve(items.size());
  for (Interpreter* item : items) {
    if (item->control_path() == waiting.control_path()) calls.emplace_back(*item, own.instruction);
  }
  run_.budget.spend(items.size());
  if (calls.size() < items.size()) {
    if (scope != CollectiveScope::none) {
      undefined("a divergent " + own.name + ": not all work-items reach it together");
    }
    // Work-items in different iterations may or may not count as active together.
    if (!waiting.control_path().iterations.empty()) {
      unknown("a call of " + own.name + " in a loop, by part of a sub-group");
    }
  }
  if (run_.partition.is_reversed && scope == CollectiveScope::work_group) {
    calls = std::vector<BuiltinCall>(calls.rbegin(), calls.rend());
  }
  call_collective(calls);
  for (const BuiltinCall& call : calls) call.item.resume();
}

// Runs the work-items until each has ended or waits for the whole work-group.
void Scheduler::run_sub_group(Items items) {
  for (;;) {
    Interpreter* first = nullptr;
    for (Interpreter* item : items) {
      if (item->has_ended() || run_.executable.builtins[item->waits_at->n].properties->collective ==
                                   CollectiveScope::work_group) {
        continue;
      }
      if (first == nullptr || item->control_path().calls < first->control_path().calls)
        first = item;
    }
    if (first == nullptr) return;
    complete_call(*first, items);
  }
}

void Scheduler::run_group(const Sizes& id) {
  WorkGroup& group = run_.group;
  group = {.id = id,
           .first_item = static_cast<std::uint32_t>(group.first_item + volume(group.size))};
  for (std::size_t i = 0; i < id.size(); ++i) {
    const std::uint64_t side = run_.partition.local[i];
    group.size[i] = std::min(side, run_.global[i] - id[i] * side);
  }
  ++run_.time;
  for (Object* object : local_objects_) object->reset(object->bytes);
  run_.budget.spend(local_objects_.size());

  // A work-item that ends without waiting hands its interpreter on to the next.
  Interpreter ended(run_);
  std::vector<Interpreter*> items;
  std::size_t in_use = 0;
  for (std::uint32_t position = 0; position < volume(group.size); ++position) {
    if (in_use == interpreters_.size()) interpreters_.emplace_back(run_);
    Interpreter& item = interpreters_[in_use];
    item.start(function_, arguments_, position);
    item.resume();
    items.push_back(item.has_ended() ? &ended : &item);
    in_use += item.has_ended() ? 0 : 1;
  }
  const std::size_t size = run_.partition.sub_group_size;
  for (;;) {
    for (std::size_t first = 0; first < items.size(); first += size) {
      run_sub_group(Items(items).subspan(first, std::min(size, items.size() - first)));
    }
    const auto waiting = std::ranges::find_if_not(items, &Interpreter::has_ended);
    if (waiting == items.end()) break;
    complete_call(**waiting, items);
  }
  if (!group.events.empty()) undefined("an asynchronous copy that nothing waits for");
}

}  // namespace

void run_kernel(Run& run, std::uint32_t function) {
  Scheduler scheduler(run, function);
  scheduler.make_variables();
  scheduler.make_arguments();
  const Budget before = run.budget;
  if (run.is_sampled) {
    GroupSampler sampler(run);
    while (const std::optional<Sizes> id = sampler.next_group()) scheduler.run_group(*id);
    return;
  }
  for (std::uint64_t group = 0; group < volume(run.groups); ++group) {
    scheduler.run_group(coordinates(run.groups, group));
    if (should_sample(run, before, group + 1)) throw NeedsSampling{};
  }
}

}  // namespace clstress::reference
