// Statements by which work-items cooperate: barriers, a leader's work, atomics and collectives.
#include <algorithm>

#include <fmt/core.h>

#include "generators/random/statement_writer.hpp"
#include "generators/source_text.hpp"

namespace clstress::generators {

bool StatementWriter::may_synchronise(const Place& place) const {
  return barriers_left_ > 0 &&
         (!place.is_nested ||
          (nested_barriers_left_ > 0 &&
           (features_.has(Feature::conditional_barriers) || place.loop == Place::Loop::uniform)));
}

void StatementWriter::count_barrier(const Place& place) {
  --barriers_left_;
  if (place.is_nested) --nested_barriers_left_;
}

std::string StatementWriter::barrier_call(const Place& place) {
  count_barrier(place);
  return "barrier(" + function.memory.fence + ");\n";
}

std::string StatementWriter::return_to_uses(const std::vector<SharedUse>& uses) {
  if (function.memory.uses == uses) return "";
  function.memory.uses = uses;
  return barrier_call({.is_nested = true});
}

// With a first use of each piece of shared memory after it, so that a lost write shows.
std::string StatementWriter::barrier(const Place& place) {
  std::string text = barrier_call(place);
  function.memory.choose_uses(random_, features_);
  expressions_.shared = function.memory.usable(false);
  for (const Variable& variable : function.memory.usable(false)) {
    if (!variable.is_writable) {
      text += assignment(place, expressions_.element(variable, {}));
    } else if (random_.chance(0.5)) {
      text += assignment_to(variable, {});
    }
  }
  for (const SharedUse& use : std::vector(function.memory.uses)) {
    if (use.kind == SharedUse::Kind::atomic) text += atomic_update();
    if (use.kind == SharedUse::Kind::leader_only && place.depth > 0) text += leader_work(place);
  }
  return text;
}

std::string StatementWriter::shared_initialisers() {
  std::string text;
  SharedMemory& memory = function.memory;
  memory.uses.clear();
  expressions_.shared.clear();
  for (Variable piece : memory.pieces) {
    if (piece.elements == 0) {
      memory.uses.push_back({SharedUse::Kind::leader_only, ""});
      text += fill("if ($0) $1 = $2;\n", {leader_condition(), piece.text, initialiser(piece)});
    } else {
      memory.uses.emplace_back();
      piece.elements = 0;
      text += fill("$0[lid] = $1;\n", {piece.text, initialiser(piece)});
    }
  }
  return text;
}

std::string StatementWriter::leader_condition() {
  for (const KnownArgument& known : function.known) {
    if (known.value == leader_ && random_.chance(0.2)) return "lid == " + known.name;
    if (known.value == 1 && leader_ == 0 && random_.chance(0.3)) return "lid < " + known.name;
  }
  return fmt::format("lid == {}", leader_);
}

std::string StatementWriter::leader_work(const Place& place) {
  Place inside = place;
  inside.is_uniform = false;
  inside.is_leader = true;
  inside.lid_limit = std::min(place.lid_limit, leader_ + 1);
  std::string writes;
  expressions_.shared = function.memory.usable(true);
  for (const Variable& variable : function.memory.usable(true)) {
    if (variable.is_writable) writes += assignment_to(variable, {});
  }
  std::string text = fill("if ($0) $1", {leader_condition(), block(inside, writes)});
  expressions_.shared = function.memory.usable(place.is_leader);
  return text;
}

std::string StatementWriter::atomic_update() {
  const SharedMemory& memory = function.memory;
  for (std::size_t i = 0; i < memory.pieces.size(); ++i) {
    if (memory.uses[i].kind != SharedUse::Kind::atomic || random_.chance(0.2)) continue;
    return fill("$0(&$1, $2);\n",
                {memory.uses[i].detail, expressions_.element(memory.pieces[i], {}).text,
                 value(uint_type).text});
  }
  const std::string name = any_atomic_function(random_, features_);
  if (name.empty() || !function.is_kernel) return "";
  // Each function has four counters of its own.
  constexpr unsigned counters = 4;
  if (counter_functions_.empty())
    arguments_.add("__global uint*", "counters", {{0x0f0f00ffU}, std::uint64_t{8} * counters * 4});
  const auto row = std::ranges::find(counter_functions_, name) - counter_functions_.begin();
  if (row == std::ssize(counter_functions_)) counter_functions_.push_back(name);
  return fill("$0(&counters[$1 + ($2)], $3);\n",
              {name, std::to_string(row * counters), expressions_.index_below(counters, {}),
               value(uint_type).text});
}

std::string StatementWriter::work_group_call(const Place& place) {
  const std::string name =
      std::string("work_group_") +
      random_.pick({"reduce_add", "reduce_min", "reduce_max", "scan_inclusive_add",
                    "scan_exclusive_add", "scan_inclusive_max", "broadcast", "any", "all"});
  if (!features_.allows(name)) return "";
  count_barrier(place);  // A CPU's compiler makes barriers of it.
  Numeric type = expressions_.any_type().scalar();
  if (type.bits < 32) type = uint_type;
  // The sign of a float's zero would depend on the order of the work-items.
  if (type.is_float() && !name.ends_with("broadcast")) type = int_type;
  BoundedValue result{"", type, any_bound(type)};
  if (name.ends_with("_any") || name.ends_with("_all")) {
    result = {fill("($0($1) != 0)", {name, expressions_.condition({0})}), int_type, 1};
  } else {
    BoundedValue part = value(type);
    if (name.ends_with("_add") && !wraps(type)) part = within(part, 1021, random_);
    if (!wraps(type))
      result.bound = part.bound * (name.ends_with("_add") ? arguments_.group_size() : 1);
    if (name.ends_with("broadcast")) {
      for (const std::uint64_t size : arguments_.launch().local)
        part.text += ", " + std::to_string(random_.below(size));
    }
    result.text = name + "(" + part.text + ")";
  }
  const Variable kept{.text = new_name("v"),
                      .type = result.type,
                      .bound = result.bound,
                      .is_uniform = !name.starts_with("work_group_scan"),
                      .is_private = true};
  const std::string text = fill("$0 $1 = $2;\n", {kept.type.name(), kept.text, result.text});
  expressions_.variables.push_back(kept);
  return text + assignment(place, expressions_.element(kept, {}));
}

// The driver chooses the sub-groups, so each of these has one result for any choice. $0 is the
// function, $1 a uniform value, and $2 any value.
std::string StatementWriter::sub_group_call(const Place& place) {
  const auto [name, pattern] = random_.pick<std::pair<const char*, const char*>>(
      {{"sub_group_reduce_max", "$0($1)"},
       {"sub_group_reduce_min", "(uint)($0($2) <= $2)"},
       {"sub_group_broadcast", "$0($1 + get_sub_group_local_id(), 0)"},
       {"sub_group_reduce_add", "$0($1) - $1 * (get_sub_group_size() - 1)"},
       {"sub_group_scan_inclusive_add", "$0($1) - $1 * get_sub_group_local_id()"},
       {"sub_group_scan_inclusive_min", "$0($1)"},
       {"sub_group_any", "(uint)($0($1 % 2) != 0)"}});
  if (!features_.allows(name)) return "";
  count_barrier(place);
  const BoundedValue result{new_name("v"), uint_type, any_bound(uint_type)};
  const std::string call =
      fill(pattern, {name, value(uint_type, true).text, value(uint_type).text});
  return fill("uint $0 = $1;\n$2", {result.text, call, assignment(place, result)});
}

}  // namespace clstress::generators
