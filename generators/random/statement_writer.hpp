// Random statements. Every loop has a bound, and a barrier or a collective function is reached by a
// whole work-group or by none of it. They use the variables `lid` and, in a kernel, `id`.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generators/random/kernel_arguments.hpp"
#include "generators/random/shared_memory.hpp"

namespace clstress::generators {

// Where a statement stands.
struct Place {
  int depth = 0;            // How much deeper statements may nest.
  bool is_uniform = false;  // The whole work-group is here.
  bool is_nested = false;
  bool is_leader = false;   // Only the leader is here.
  bool may_return = false;  // No barrier follows, so some work-items may leave the kernel.
  unsigned lid_limit = 0;   // Every work-item that is here has a lower `lid`.
  unsigned trips = 1;       // How often it can run.
  enum class Loop : std::uint8_t { none, uniform, divergent } loop = Loop::none;
  std::vector<SharedUse> uses_at_loop;  // At the start of a uniform loop's body.
};

// An int argument. The compiler does not know its value, and the generator does.
struct KnownArgument {
  std::string name;
  unsigned value = 0;
};

// What the statements of one function may use.
struct FunctionContext {
  bool is_kernel = false;
  std::vector<KnownArgument> known;  // Empty in a function with no `lid`.
  SharedMemory memory;
  // Writers of statements that call a helper or copy a struct, for uniform places and for any.
  std::vector<std::function<std::string()>> uniform_calls;
  std::vector<std::function<std::string()>> calls;
  bool jumps_to_end = false;  // It needs the label `end`.
};

class StatementWriter {
 public:
  StatementWriter(Random& random, const Features& features, ExpressionWriter& expressions,
                  KernelArguments& arguments);

  std::string statements(const Place& place, int count);
  std::string declaration(const Place& place);
  // It mixes `source` into a variable, so that earlier work still shows in the result.
  std::string assignment(const Place& place, const std::optional<BoundedValue>& source = {});
  std::string initialiser(const Variable& variable);
  // Gives each piece of shared memory its first value.
  std::string shared_initialisers();
  // A barrier, if one is needed before shared memory is used in these ways.
  std::string return_to_uses(const std::vector<SharedUse>& uses);
  std::string new_name(const char* stem);

  FunctionContext function;

 private:
  // statement_writer.cpp
  std::string statement(const Place& place);
  std::string block(Place place, const std::string& first = "");
  BoundedValue value(Numeric type, bool is_uniform = false);
  std::string assignment_to(const Variable& variable, const std::optional<BoundedValue>& source);
  std::string pointer_declaration();
  std::string output();
  std::string print();

  // control_flow.cpp
  std::string branch(const Place& place);
  std::string selection(const Place& place);
  std::string loop(const Place& place);
  std::string array_loop(const Place& place);
  std::string loop_exit(const Place& place);
  std::string early_return(const Place& place);
  std::string dead_code(const Place& place);
  std::string false_condition(const Place& place);
  std::string condition(Place& inside);
  Place nested(const Place& place, double chance_of_uniform);

  // cooperation.cpp
  bool may_synchronise(const Place& place) const;
  void count_barrier(const Place& place);
  std::string barrier_call(const Place& place);
  std::string barrier(const Place& place);
  std::string leader_work(const Place& place);
  std::string leader_condition();
  std::string atomic_update();
  std::string work_group_call(const Place& place);
  std::string sub_group_call(const Place& place);

  Random& random_;
  const Features& features_;
  ExpressionWriter& expressions_;
  KernelArguments& arguments_;
  unsigned leader_;  // Its `lid`.
  unsigned names_ = 0;
  // PoCL's build time doubles with each barrier under a condition.
  int barriers_left_ = 6;
  int nested_barriers_left_ = 3;
  std::vector<std::string> counter_functions_;  // The atomic function of each global counter.
};

}  // namespace clstress::generators
