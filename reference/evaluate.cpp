// Sets up a launch, and runs its groups one after another.
#include "reference/evaluate.hpp"

#include <algorithm>
#include <barrier>
#include <map>
#include <mutex>
#include <thread>

#include "language/queries.hpp"
#include "reference/work_item.hpp"

namespace clstress::oracles {
namespace {

constexpr std::uint64_t most_steps = 4'000'000;
constexpr std::uint64_t most_items = 4096;
constexpr std::uint64_t most_items_at_barriers = 256;
constexpr std::size_t most_nesting = 2000;  // Of nodes, through calls: it bounds our own stack.
constexpr std::uint64_t most_untouched =
    4096;  // In a buffer so small, stray stores are looked for.

Sizes position_in(const Sizes& sides, std::uint64_t index) {
  return {index % sides[0], index / sides[0] % sides[1], index / sides[0] / sides[1]};
}
std::uint64_t volume_of(const Sizes& sides) { return sides[0] * sides[1] * sides[2]; }
int index_in(const Sizes& sides, const Sizes& at) {
  return static_cast<int>(at[0] + sides[0] * (at[1] + sides[1] * at[2]));
}

void set_sizes(Grid& grid) {
  const LaunchPlan& plan = grid.plan;
  for (std::size_t i = 0; i < plan.global.size(); ++i) {
    grid.global.at(i) = std::min(plan.global[i], most_items + 1);
    grid.local.at(i) = plan.local.empty() ? 1 : plan.local[i];
    if (plan.global[i] % grid.local.at(i) != 0) unknown("groups of different sizes");
  }
  if (volume_of(grid.global) > most_items) unknown("too many work-items");
}

// With no recursion, no chain of calls nests deeper than all the functions put together.
void check_nesting(const Program& program) {
  std::vector<std::size_t> depths(program.nodes.size());
  std::size_t total = 0;
  std::size_t deepest = 0;
  for (std::size_t i = 1; i < depths.size(); ++i) {
    depths[i] = depths[program.nodes[i].parent - program.nodes.data()] + 1;
    if (depths[i] == 1) total += std::exchange(deepest, 0);
    deepest = std::max(deepest, depths[i]);
  }
  if (total + deepest > most_nesting) unknown("very deep nesting");
}

Value argument_value(Grid& grid, std::size_t index, const Type& type) {
  const ArgumentPlan& plan = grid.plan.arguments.at(index);
  const KernelArgument& argument = plan.argument;
  if (argument.kind == ArgumentKind::image || argument.kind == ArgumentKind::sampler)
    return {{.origin = index}};
  const bool is_pointer = type.kind == TypeKind::pointer;
  const std::uint64_t cells = cells_in(is_pointer ? *type.element : type);
  if (cells != argument.fields.size() || argument.type == "bool")
    unknown("an argument that the host cannot fill");
  if (!is_pointer) {
    Value value;
    for (std::uint64_t i = 0; i < cells; ++i) {
      value.push_back(initial_cell(plan, i));
      value.back().origin = index;
    }
    return value;
  }
  const Space space = argument.kind == ArgumentKind::local      ? Space::local
                      : argument.kind == ArgumentKind::constant ? Space::constant
                                                                : Space::global;
  Object& buffer = grid.make_object(space, plan.bytes / argument.bytes * cells);
  buffer.plan = space == Space::local ? nullptr : &plan;
  buffer.argument = index;
  return {pointer_to(buffer)};
}

// Work-items take turns, each running from one barrier to the next, so they need a stack each.
void run_together(Grid& grid, const Node& kernel, const std::vector<Value>& arguments,
                  const std::vector<Sizes>& ids) {
  if (ids.size() > most_items_at_barriers) unknown("a very large group with a barrier");
  std::mutex turn;
  std::barrier<> meeting(static_cast<std::ptrdiff_t>(ids.size()));
  std::vector<std::vector<std::uint64_t>> barriers_met(ids.size());
  std::vector<std::exception_ptr> errors(ids.size());
  const auto run_item = [&](std::size_t index) {
    std::unique_lock running(turn);
    try {
      WorkItem(grid, ids[index], [&](std::uint64_t barrier) {
        barriers_met[index].push_back(barrier);
        running.unlock();
        meeting.arrive_and_wait();
        running.lock();
      }).call(kernel, arguments);
    } catch (...) {
      errors[index] = std::current_exception();
    }
    meeting.arrive_and_drop();
  };
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 0; i < ids.size(); ++i) threads.emplace_back(run_item, i);
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
  if (std::ranges::count(barriers_met, barriers_met[0]) != std::ssize(ids))
    undefined("a barrier that only some of a group reach");
}

void run_groups(Grid& grid, const Node& kernel, std::vector<Value>& arguments) {
  const bool has_barrier = std::ranges::count(grid.program.nodes, "barrier", &Node::name) != 0;
  const std::vector<const Node*> parameters = parameters_of(kernel);
  const Sizes groups{grid.global[0] / grid.local[0], grid.global[1] / grid.local[1],
                     grid.global[2] / grid.local[2]};
  arguments.resize(parameters.size());
  for (std::uint64_t group = 0; group < volume_of(groups); ++group) {
    grid.group_variables.clear();
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (group == 0 || grid.plan.arguments.at(i).argument.kind == ArgumentKind::local) {
        arguments[i] = argument_value(grid, i, *parameters[i]->type);
      }
    }
    std::vector<Sizes> ids;
    for (std::uint64_t item = 0; item < volume_of(grid.local); ++item) {
      Sizes& id = ids.emplace_back(position_in(grid.local, item));
      for (std::size_t i = 0; i < id.size(); ++i)
        id.at(i) += position_in(groups, group).at(i) * grid.local.at(i);
    }
    if (has_barrier && ids.size() > 1) {
      run_together(grid, kernel, arguments, ids);
      continue;
    }
    for (const Sizes& id : ids)
      WorkItem(grid, id, [](std::uint64_t /*barrier*/) {}).call(kernel, arguments);
  }
}

void list_scalars(const Object& buffer, std::vector<ExpectedScalar>& scalars) {
  std::map<std::uint64_t, Cell> cells;
  for (const auto& [index, slot] : buffer.slots) cells[index] = slot.cell;
  for (std::uint64_t i = 0; buffer.cells <= most_untouched && i < buffer.cells; ++i)
    cells.try_emplace(i, initial_cell(*buffer.plan, i));
  const KernelArgument& argument = buffer.plan->argument;
  for (const auto& [index, cell] : cells) {
    if (!cell.is_set) continue;
    scalars.push_back({*buffer.argument, offset_of_cell(argument, index),
                       argument.fields[index % argument.fields.size()].bytes, cell.bits,
                       cell.origin});
  }
}

Evaluation run_launch(const Program& program, const LaunchPlan& plan) {
  const auto kernel = std::ranges::find_if(program.unit().children, [&](const Node* node) {
    return node->is_kernel && node->name == plan.kernel && body_of(*node) != nullptr;
  });
  if (kernel == program.unit().children.end()) unknown("a kernel in an included file");
  check_nesting(program);
  Grid grid{program, plan};
  set_sizes(grid);
  std::vector<Value> arguments;
  run_groups(grid, **kernel, arguments);

  Evaluation evaluation;
  for (const Value& argument : arguments) {
    const Object* buffer = argument.at(0).object;
    if (buffer != nullptr && buffer->space == Space::global)
      list_scalars(*buffer, evaluation.scalars);
  }
  for (const Node& node : program.nodes) {
    if (node.kind == Kind::block && !grid.entered.contains(&node) &&
        grid.entered.contains(enclosing(node, Kind::block))) {
      evaluation.unreached.push_back(&node);
    }
  }
  return evaluation;
}

}  // namespace

Object& Grid::make_object(Space space, std::uint64_t cells) {
  constexpr std::uint64_t steps_for_its_memory = 8;
  spend(steps_for_its_memory);
  return objects.emplace_back(Object{.space = space, .cells = cells});
}

void Grid::spend(std::uint64_t more_steps) {
  steps += more_steps;
  if (steps > most_steps) unknown("too many steps");
}

WorkItem::WorkItem(Grid& grid, Sizes id, std::function<void(std::uint64_t)> meet)
    : grid_(grid), id_(id), meet_(std::move(meet)) {
  const Sizes group{id[0] / grid.local[0], id[1] / grid.local[1], id[2] / grid.local[2]};
  local_time_ = global_time_ = {index_in(grid.global, group), index_in(grid.global, id)};
}

Evaluation evaluate(const Program& program, const LaunchPlan& plan) {
  try {
    return run_launch(program, plan);
  } catch (const Obstacle& obstacle) {
    return {obstacle.status, obstacle.why};
  } catch (const std::out_of_range&) {
    return {Evaluation::Status::unknown, "an operand of a shape that is not evaluated"};
  }
}

}  // namespace clstress::oracles
