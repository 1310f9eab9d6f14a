// The choice of a statement, and those that neither branch nor involve other work-items.
#include "generators/random/statement_writer.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "generators/source_text.hpp"

namespace clstress::generators {

StatementWriter::StatementWriter(Random& random, const Features& features,
                                 ExpressionWriter& expressions, KernelArguments& arguments)
    : random_(random),
      features_(features),
      expressions_(expressions),
      arguments_(arguments),
      leader_(random.chance(0.7) ? 0 : random.below(arguments.group_size())) {}

std::string StatementWriter::statement(const Place& place) {
  using enum Feature;
  struct Choice {
    bool is_possible;
    double weight;
    std::function<std::string()> write;
  };
  const auto has = [&](Feature feature) { return features_.has(feature); };
  const bool nests = place.depth > 0;
  const bool has_lid = !function.known.empty();
  const bool in_kernel = function.is_kernel;
  const bool synchronises = place.is_uniform && may_synchronise(place);
  const std::vector<Choice> choices{
      {true, 3, [&] { return assignment(place); }},
      {true, place.is_nested ? 0.5 : 2, [&] { return declaration(place); }},
      {has(pointers), 0.5, [&] { return pointer_declaration(); }},
      {in_kernel, 0.7, [&] { return output(); }},
      {in_kernel && has(printing) && place.trips < 5, 0.5, [&] { return print(); }},
      {!function.calls.empty(), 0.8, [&] { return random_.pick(function.calls)(); }},
      {nests && has(branches), 3, [&] { return branch(place); }},
      {nests && has(switches), 0.6, [&] { return selection(place); }},
      {nests && has(loops) && place.trips < 20, 2.5, [&] { return loop(place); }},
      {nests && has(array_loops) && place.trips < 3, 1.2, [&] { return array_loop(place); }},
      {has(loop_exits) && place.loop != Place::Loop::none, 1.5, [&] { return loop_exit(place); }},
      {in_kernel && has(returns), place.may_return ? 2 : 0.3, [&] { return early_return(place); }},
      {has_lid && has(dead_branches), place.is_nested ? 2.5 : 0.5,
       [&] { return dead_code(place); }},
      {synchronises && has(barriers), 3.5, [&] { return barrier(place); }},
      {synchronises && !function.uniform_calls.empty(), 1.5,
       [&] {
         count_barrier(place);
         return random_.pick(function.uniform_calls)();
       }},
      {nests && has_lid && has(leader) && !place.is_leader, 1, [&] { return leader_work(place); }},
      {in_kernel && has(atomics), 1, [&] { return atomic_update(); }},
      {synchronises && has(work_group_functions), 1.5, [&] { return work_group_call(place); }},
      {synchronises && has(sub_group_functions), 1.5, [&] { return sub_group_call(place); }}};
  std::vector<double> weights;
  weights.reserve(choices.size());
  for (const Choice& choice : choices) weights.push_back(choice.is_possible ? choice.weight : 0);
  // A writer gives nothing when it finds no variable or function to work with.
  for (;;) {
    expressions_.shared = function.memory.usable(place.is_leader);
    const Choice& choice = choices[random_.weighted(weights)];
    if (std::string text = choice.is_possible ? choice.write() : ""; !text.empty()) return text;
  }
}

std::string StatementWriter::statements(const Place& place, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += statement(place);
  return text;
}

// Shared memory has the same uses after the block as before, so it does not matter whether or how
// often it ran.
std::string StatementWriter::block(Place place, const std::string& first) {
  --place.depth;
  place.is_nested = true;
  const ExpressionWriter::Scope scope = expressions_.open_scope();
  const std::vector<SharedUse> uses = function.memory.uses;
  std::string text = "{\n" + first + statements(place, random_.between(0, 2));
  expressions_.shared = function.memory.usable(place.is_leader);
  text += random_.chance(0.7) ? assignment(place) : statement(place);
  text += return_to_uses(uses);
  expressions_.close_scope(scope);
  return text + "}\n";
}

std::string StatementWriter::new_name(const char* stem) {
  return fmt::format("{}{}", stem, ++names_);
}

BoundedValue StatementWriter::value(Numeric type, bool is_uniform) {
  return expressions_.value(type, {random_.pick({0, 1, 1, 1, 2}), is_uniform});
}

std::string StatementWriter::initialiser(const Variable& variable) {
  std::vector<std::string> elements;
  do {
    const BoundedValue part = expressions_.value(variable.type, {0, variable.is_uniform});
    elements.push_back(within(part, variable.bound, random_).text);
  } while (elements.size() < variable.elements);
  return variable.elements == 0 ? elements[0] : "{" + join(elements, ", ") + "}";
}

std::string StatementWriter::declaration(const Place& place) {
  Variable variable = expressions_.new_variable(new_name("v"), expressions_.any_type());
  variable.is_private = true;
  variable.is_writable = true;
  variable.is_uniform = place.is_uniform && random_.chance(0.2);
  std::string text = variable.type.name() + " " + variable.text;
  if (features_.has(Feature::private_arrays) && random_.chance(0.25)) {
    variable.elements = random_.pick({2U, 3U, 4U, 5U});
    text += fmt::format("[{}] = {};\n", variable.elements, initialiser(variable));
  } else {
    const BoundedValue first = value(variable.type, variable.is_uniform);
    variable.bound = std::max(variable.bound, first.bound);
    // One that keeps its first value also keeps that value's bound, which is often lower.
    if (!expressions_.variables.empty() && random_.chance(0.25)) {
      variable.is_writable = false;
      variable.bound = first.bound;
    }
    text += " = " + first.text + ";\n";
  }
  expressions_.variables.push_back(variable);
  return text;
}

std::string StatementWriter::assignment(const Place& place,
                                        const std::optional<BoundedValue>& source) {
  std::vector<Variable> targets;
  for (const Variable& variable : expressions_.variables) {
    if (variable.is_writable && (!variable.is_uniform || (place.is_uniform && !source)))
      targets.push_back(variable);
  }
  for (const Variable& variable : expressions_.shared) {
    if (variable.is_writable && !source) targets.insert(targets.end(), 3, variable);
  }
  return assignment_to(random_.pick(targets), source);
}

std::string StatementWriter::assignment_to(const Variable& variable,
                                           const std::optional<BoundedValue>& source) {
  BoundedValue target = expressions_.element(variable, {1, variable.is_uniform});
  if (target.type.is_vector() && random_.chance(0.3)) {
    target.text += fmt::format(".s{:x}", random_.below(target.type.width));
    target.type = target.type.scalar();
  }
  BoundedValue change =
      source ? converted(*source, target.type, random_) : value(target.type, variable.is_uniform);
  if (random_.chance(0.8)) {
    if (wraps(target.type) || (target.type.is_signed() && target.bound == any_bound(target.type))) {
      const char* symbol = wraps(target.type) ? random_.pick({"+=", "+=", "-=", "^="}) : "^=";
      return fill("$0 $1 $2;\n", {target.text, symbol, change.text});
    }
    change = arithmetic(target, random_.pick({'+', '-'}), change, random_);
  }
  return fill("$0 = $1;\n", {target.text, within(change, target.bound, random_).text});
}

std::string StatementWriter::pointer_declaration() {
  std::vector<Variable> targets;
  for (const Variable& variable : expressions_.variables) {
    if (variable.is_private && variable.is_writable && !variable.is_uniform)
      targets.push_back(variable);
  }
  if (targets.empty()) return "";
  Variable first = random_.pick(targets);
  std::erase_if(targets, [&](const Variable& other) {
    return other.type != first.type || other.bound != first.bound;
  });
  const std::string name = new_name("p");
  std::string text =
      fill("$0* $1 = ($2) ? &$3 : &$4;\n", {first.type.name(), name, expressions_.condition({0}),
                                            expressions_.element(first, {}).text,
                                            expressions_.element(random_.pick(targets), {}).text});
  first.text = "(*" + name + ")";
  first.elements = 0;
  expressions_.variables.push_back(first);
  return text + assignment_to(first, {});
}

std::string StatementWriter::output() {
  const Numeric type = expressions_.any_type();
  return fill("$0 = $1;\n", {arguments_.new_output(type), value(type).text});
}

std::string StatementWriter::print() {
  return fill("if ($0) printf(\"$1 %u\\n\", $2);\n",
              {leader_condition(), new_name("line"), value(uint_type).text});
}

}  // namespace clstress::generators
