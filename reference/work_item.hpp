// One work-item of an evaluation, and what it shares with the others.
#pragma once

#include <deque>
#include <functional>
#include <span>
#include <unordered_set>

#include "reference/memory.hpp"

namespace clstress::oracles {

using Variables = std::unordered_map<const Node*, Object*>;
using Sizes = std::array<std::uint64_t, 3>;

struct Grid {
  const Program& program;
  const LaunchPlan& plan;
  Sizes global{1, 1, 1};
  Sizes local{1, 1, 1};
  std::deque<Object> objects;
  Variables constants;
  Variables group_variables;                // Of the group in hand.
  std::unordered_set<const Node*> entered;  // Blocks.
  std::uint64_t steps = 0;

  Object& make_object(Space space, std::uint64_t cells);
  void spend(std::uint64_t more_steps);
};

class WorkItem {
 public:
  // `meet` waits for the rest of the group at a barrier, which its argument identifies.
  WorkItem(Grid& grid, Sizes id, std::function<void(std::uint64_t)> meet);

  Value call(const Node& function, std::vector<Value> arguments);

 private:
  enum class Flow { next, break_, continue_, return_, goto_ };
  struct Access {
    const Slot* slot;  // Null for a barrier.
    bool writes;
  };

  // statements.cpp
  Flow execute(const Node& statement);
  Flow execute_here(const Node& statement);
  Flow execute_block(const Node& block);
  Flow execute_if(const Node& statement);
  Flow execute_loop(const Node& loop);
  Flow execute_switch(const Node& statement);
  void declare(const Node& declared);
  void end_scope(const Node& scope);
  Value full_expression(const Node& expression);
  bool holds(const Node& condition);
  Value initial_value(const Node& initialiser, const Type& type);

  // expressions.cpp
  Value value_of(const Node& expression);  // After its implicit conversions.
  Value unconverted(const Node& expression);
  Value vector_of(const Node& list, const Type& type);
  Value reinterpreted(const Node& expression);
  std::vector<Value> values_of(const Node& expression);  // Of its children.

  // operators.cpp
  Value unary(const Node& expression);
  Value binary(const Node& expression);
  Value logical(const Node& expression);
  Value conditional(const Node& expression);
  Value assignment(const Node& expression);

  // places.cpp
  Object& object_of(const Node& variable);
  Place place_of(const Node& expression);
  Place member_place(const Node& expression);
  Place swizzle_place(const Node& expression);
  Slot& touch(const Place& place, std::uint64_t cell, bool writes);
  Value load(const Place& place, const Type& type);
  void store(const Place& place, const Value& value);
  // Calls `operand` for each index below `count`. Their order is not specified, so it must not
  // matter.
  void unsequenced(std::size_t count, const std::function<void(std::size_t)>& operand);

  // builtins.cpp
  Value builtin(const Node& call, const std::vector<Value>& arguments);
  std::optional<std::uint64_t> work_item_query(const std::string& name,
                                               std::uint64_t dimension) const;
  Value vector_access(const Node& call, const std::vector<Value>& arguments);
  Value image_access(const Node& call, const std::vector<Value>& arguments) const;
  void barrier(const Node& call, std::uint64_t flags);

  Grid& grid_;
  Sizes id_;
  std::function<void(std::uint64_t)> meet_;
  Accessor local_time_;
  Accessor global_time_;
  Variables variables_;           // No function is ever active twice.
  std::vector<Access> accesses_;  // Within the full expression in hand.
  unsigned open_expressions_ = 0;
  std::uint64_t path_ = 0;        // A hash of the calls and loop iterations that led here.
  const Node* sought_ = nullptr;  // The label or case that control is on its way to.
  Value returned_;
};

inline Cell pointer_to(Object& object) { return {.object = &object, .end = object.cells}; }
// A pointer moved by so many elements of a type.
Cell advanced(Cell pointer, Wide elements, const Type& element);
inline std::uint64_t path_through(std::uint64_t path, std::uint64_t step) {
  return (path ^ step) * 0x9e3779b97f4a7c15 + 1;
}

}  // namespace clstress::oracles
