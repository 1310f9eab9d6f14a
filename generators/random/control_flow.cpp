// Branches, loops and jumps.
#include <algorithm>

#include <fmt/core.h>

#include "generators/random/statement_writer.hpp"
#include "generators/source_text.hpp"

namespace clstress::generators {

Place StatementWriter::nested(const Place& place, double chance_of_uniform) {
  Place inside = place;
  inside.is_uniform = place.is_uniform && random_.chance(chance_of_uniform);
  return inside;
}

// False for every work-item that is here, though the compiler cannot know it. Most of them look as
// if they differed between work-items.
std::string StatementWriter::false_condition(const Place& place) {
  for (;;) {
    const KnownArgument known = random_.pick(function.known);
    if (known.value >= place.lid_limit)
      return random_.pick({"lid >= ", "lid == ", "lid > "}) + known.name;
    if (known.value != 0) continue;
    if (random_.chance(0.6)) return known.name;
    return fill("$0 < $1", {expressions_.value(uint_type, {0}).text, known.name});
  }
}

// Also notes in `inside` what the condition tells about `lid`.
std::string StatementWriter::condition(Place& inside) {
  if (function.known.empty() || random_.chance(0.45))
    return expressions_.condition({random_.between(0, 1), inside.is_uniform});
  const KnownArgument known = random_.pick(function.known);
  if (inside.is_uniform) {
    return random_.chance(0.5) ? "!(" + false_condition(inside) + ")"
                               : fmt::format("{} > {}", known.name, random_.below(2));
  }
  if (known.value == 0 || known.value >= inside.lid_limit)
    return fmt::format("lid % {} {} 0", inside.depth + 1, random_.pick({"==", "!="}));
  if (random_.chance(0.25)) return "lid >= " + known.name;
  inside.lid_limit = known.value;
  return "lid < " + known.name;
}

std::string StatementWriter::branch(const Place& place) {
  Place inside = nested(place, 0.35);
  const Place otherwise = inside;
  const std::string test = condition(inside);
  if (features_.has(Feature::gotos) && random_.chance(0.25))
    return fill("if (!($0)) goto $1;\n$2$1:;\n", {test, new_name("skip"), block(inside)});
  const std::string text = "if (" + test + ") " + block(inside);
  return random_.chance(0.3) ? text + "else " + block(otherwise) : text;
}

std::string StatementWriter::selection(const Place& place) {
  Place inside = nested(place, 0.3);
  inside.loop = Place::Loop::none;
  inside.depth = 1;
  std::string text = fill("switch ($0 % 4) {\n", {value(uint_type, inside.is_uniform).text});
  for (const char* label : {"case 0: ", "default: ", "case 2: "}) {
    text += label + block(inside);
    if (random_.chance(0.7)) text += "break;\n";
  }
  return text + "}\n";
}

std::string StatementWriter::loop(const Place& place) {
  Place inside = nested(place, 0.5);
  const std::string counter = new_name("i");
  const unsigned group_size = arguments_.group_size();
  const bool has_lid = !function.known.empty();

  // The counter goes from `first` up to `limit`, and takes `trips` values of at most `highest`.
  std::string first = "0";
  std::string step = counter + "++";
  unsigned trips = random_.between(2, 4);
  unsigned highest = trips;
  std::string limit = std::to_string(trips);
  const std::size_t form = random_.below(has_lid ? 6 : 2);
  if (form == 1) {
    limit = fmt::format("(int)({} % {})", value(uint_type, inside.is_uniform).text, trips + 1);
  } else if (form == 2 && inside.is_uniform) {
    first = "1";
    step = counter + " *= 2";
    limit = std::to_string(highest = group_size);
    trips = 5;
  } else if (form == 2) {
    first = "lid";
    step = fmt::format("{} += {}", counter, group_size);
    limit = std::to_string(highest = group_size + random_.between(1, 9));
    trips = highest / group_size + 1;
  } else if (form == 3 && !inside.is_uniform && place.trips * group_size <= 32) {
    limit = random_.pick({"(int)lid", "(int)lid + 1"});
    highest = trips = group_size;
  } else if (form == 4 && !inside.is_uniform) {
    limit = fmt::format("(int)lid % {} + {}", trips - 1 + trips % 2, random_.below(2));
    highest = ++trips;
  } else if (form > 2) {
    limit = fmt::format("{} % {} + 1", random_.pick(function.known).name, trips);
  }

  inside.trips *= trips;
  inside.loop = inside.is_uniform ? Place::Loop::uniform : Place::Loop::divergent;
  inside.uses_at_loop = function.memory.uses;
  // The body of a `do` runs once even if the counter starts past the limit.
  if (first == "lid") highest = std::max(highest, group_size);
  const bool uses_goto = features_.has(Feature::gotos) && random_.chance(0.2);
  if (uses_goto) inside.loop = Place::Loop::none;
  const ExpressionWriter::Scope scope = expressions_.open_scope();
  expressions_.variables.push_back({.text = counter,
                                    .type = int_type,
                                    .bound = static_cast<long double>(highest),
                                    .is_uniform = inside.is_uniform,
                                    .is_index = true});
  const std::string body = block(inside);
  expressions_.close_scope(scope);
  const char* pattern = uses_goto ? "int $0 = $1;\nagain_$0: $4if ($3, $0 < $2) goto again_$0;\n"
                        : random_.chance(0.25) ? "int $0 = $1;\ndo $4while ($3, $0 < $2);\n"
                                               : "for (int $0 = $1; $0 < $2; $3) $4";
  return fill(pattern, {counter, first, limit, step, body});
}

// A long loop with a short body, as loop vectorisers want: a sum, a maximum, or stores to an array.
std::string StatementWriter::array_loop(const Place& place) {
  const unsigned trips = random_.pick({8, 16, 17, 24, 31});
  const std::string counter = new_name("i");
  std::string limit = std::to_string(trips);
  if (!function.known.empty() && random_.chance(0.6)) {
    limit += random_.chance(0.5) ? " - " + random_.pick(function.known).name + " % 4"
                                 : " - (int)lid % 4";
  }
  const std::string head =
      fill(random_.pick({"for (int $0 = 0; $0 < $1; $0++) ", "for (int $0 = 0; $0 < $1; $0++) ",
                         "for (int $0 = $1 - 1; $0 >= 0; $0--) ",
                         "for (int $0 = 1; $0 < $1; $0 += 2) "}),
           {counter, limit});
  std::vector<Variable> arrays;
  for (const std::vector<Variable>* list : {&expressions_.variables, &expressions_.shared}) {
    std::ranges::copy_if(*list, std::back_inserter(arrays),
                         [](const Variable& variable) { return variable.elements >= 8; });
  }
  if (arrays.empty()) return "";

  const ExpressionWriter::Scope scope = expressions_.open_scope();
  expressions_.variables.push_back(
      {.text = counter, .type = int_type, .bound = trips - 1.0L, .is_index = true});
  const Variable array = random_.pick(arrays);
  const Numeric type = array.type;
  const BoundedValue element = expressions_.element(array, {0});
  BoundedValue term = arithmetic(element, random_.pick({'+', '*'}), value(type), random_);
  std::string guard;
  if (features_.has(Feature::branches) && random_.chance(0.4)) {
    guard = fill(
        features_.has(Feature::loop_exits) && random_.chance(0.3) ? "if ($0) break;\n" : "if ($0) ",
        {expressions_.condition({0})});
  }
  const Variable written = random_.pick(arrays);
  const std::string store = written.is_writable ? assignment_to(written, term) : "";
  expressions_.close_scope(scope);
  if (!store.empty()) return head + "{\n" + guard + store + "}\n";

  const bool is_sum = random_.chance(0.7);
  if (is_sum && !wraps(type)) term = within(term, exact_limit(type) / trips, random_);
  const BoundedValue total{new_name("total"), type,
                           wraps(type) ? any_bound(type) : term.bound * (is_sum ? trips : 1)};
  return fill(is_sum ? "$0 $1 = 0;\n$2{\n$3$1 += $4;\n}\n$5"
                     : "$0 $1 = 0;\n$2{\n$3$1 = $4 > $1 ? $4 : $1;\n}\n$5",
              {type.name(), total.text, head, guard, term.text, assignment(place, total)});
}

std::string StatementWriter::loop_exit(const Place& place) {
  Place inside = place;
  inside.is_uniform = place.loop == Place::Loop::uniform;
  if (inside.is_uniform && (!place.is_uniform || function.memory.uses != place.uses_at_loop))
    return "";
  return fill("if ($0) $1;\n", {condition(inside), random_.pick({"break", "continue"})});
}

std::string StatementWriter::early_return(const Place& place) {
  if (place.is_uniform) return fmt::format("if (group == {}) return;\n", random_.between(1, 2));
  if (!place.may_return) return "";
  Place inside = place;
  return fill("if ($0) {\n$1return;\n}\n", {condition(inside), output()});
}

// A statement that would be undefined if it ran. The compiler must still handle its control flow.
std::string StatementWriter::dead_code(const Place& place) {
  std::vector<std::string> kinds;
  if (function.is_kernel && features_.has(Feature::returns)) kinds.insert(kinds.end(), 2, "return");
  if (function.is_kernel && features_.has(Feature::gotos)) kinds.emplace_back("goto end");
  if (place.loop != Place::Loop::none && features_.has(Feature::loop_exits))
    kinds.emplace_back(random_.pick({"break", "continue"}));
  if (features_.has(Feature::conditional_barriers) && may_synchronise(place))
    kinds.insert(kinds.end(), 2, "barrier");
  if (kinds.empty()) return "";
  const std::string kind = random_.pick(kinds);
  function.jumps_to_end |= kind == "goto end";
  Place inside = place;
  inside.is_nested = true;
  std::string body = kind == "barrier" ? barrier_call(inside) : kind + ";\n";
  if (random_.chance(0.25)) body = "{\n" + assignment(place) + body + "}\n";
  return "if (" + false_condition(place) + ") " + body;
}

}  // namespace clstress::generators
