// Enqueues a block that calls one of the program's kernels or helpers.
//
// before: kernel void child(int n) {} kernel void k(int x) { x++; }
// after:  kernel void child(int n) {}
//   kernel void k(int x) { int passed1 = x; if (x & 3) enqueue_kernel(get_default_queue(),
//   CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D((((uint)x) % 64u) + 1), ^{ child(passed1); }); x++; }
// options after: -cl-std=CL2.0
#include "mutators/families/opencl_2/features.hpp"

namespace clstress::opencl_2 {
namespace {

// A child kernel cannot use its parent's private or local memory.
bool can_run_as_child(const Node& function) {
  const auto can_pass = [](const Node* parameter) {
    return numeric_of(*parameter->type) ||
           (parameter->type->points_to(Space::global) && can_spell(*parameter->type));
  };
  return body_of(function) != nullptr && std::ranges::all_of(parameters_of(function), can_pass) &&
         !declares_local_memory(function);
}

}  // namespace

bool enqueue_own_function(Mutation& m) {
  const Node* callee = m.pick(Kind::function, can_run_as_child);
  if (callee == nullptr) return false;
  const Node* place = m.pick([&](const Node& node) {
    return node.range.begin > callee->range.end && is_place_in_kernel(node);
  });
  if (place == nullptr || !enable_enqueue(m)) return false;
  std::string setup;
  std::vector<std::string> arguments;
  for (const Node* parameter : parameters_of(*callee)) {
    const Type type = unqualified(*parameter->type);
    std::string value;
    if (const auto number = numeric_of(type)) {
      value = value_of(m, *number, *place);
    } else if (const auto buffer = storage_in(m, {Space::global}, int_type, *place)) {
      value = fmt::format("({}){}", spell(type), buffer->pointer);
    } else {
      return false;
    }
    arguments.push_back(m.fresh("passed"));
    setup += fmt::format("{} = {};\n", declare(type, arguments.back()), value);
  }
  const std::string condition = condition_at(m, *place);
  m.insert_before(*place,
                  fmt::format("{}if ({}) enqueue_kernel({}, ^{{ {}({}); }});", setup, condition,
                              launch_arguments(m, *place), callee->name, join(arguments, ", ")));
  return true;
}

}  // namespace clstress::opencl_2
