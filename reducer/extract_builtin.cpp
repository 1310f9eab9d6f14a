// ... sum += clz(x) * rint(y / 2); ...  ->  out0[i] = rint(in0_0[i]);
// A miscompiled built-in is often wrong for few arguments, so the passes cannot remove the code
// that computes them. The reference executor records the arguments, and a new kernel loads them.
#include <algorithm>
#include <set>
#include <sstream>

#include "core/text.hpp"
#include "language/builtin_properties.hpp"
#include "language/constructs.hpp"
#include "language/numeric.hpp"
#include "reducer/passes/editing.hpp"
#include "reducer/phases.hpp"
#include "reference/execute.hpp"

namespace clstress::reduction {
namespace {

struct RecordedCall {
  std::string name;
  Numeric result;
  std::vector<Numeric> types;                       // Of its arguments.
  std::vector<std::vector<std::string>> arguments;  // The bytes of each, for each execution.
};

bool only_computes(const Node& call) {
  using enum BuiltinCategory;
  constexpr std::array categories{math,       integer,    common, geometric,
                                  relational, conversion, shuffle};
  if (call.kind != Kind::call || call.target != nullptr || !call.editable) return false;
  const BuiltinProperties* builtin = find_builtin_properties(call.name);
  return builtin != nullptr && std::ranges::count(categories, builtin->category) != 0 &&
         numeric_of(*call.type) && std::ranges::all_of(call.children, [](const Node* argument) {
           return argument->editable && !argument->has_side_effects &&
                  numeric_of(*argument->converted);
         });
}

// Prints "@" and the bits of every lane of every argument.
std::string printf_for(const Program& program, const Node& call,
                       const std::vector<Numeric>& types) {
  std::string format = "@";
  std::string values;
  for (std::size_t i = 0; i < types.size(); ++i) {
    for (unsigned lane = 0; lane < types[i].width; ++lane) {
      format += " %lu";
      values += fmt::format(", (ulong)as_{}(({})({})){}",
                            types[i].with_kind(ScalarKind::unsigned_integer).name(),
                            types[i].name(), program.text(call[i]),
                            types[i].is_vector() ? fmt::format(".s{:x}", lane) : "");
    }
  }
  return fmt::format("printf(\"{}\"{})", format, values);
}

std::vector<std::string> arguments_in(const std::string& printed,
                                      const std::vector<Numeric>& types) {
  std::istringstream numbers(printed.substr(1));
  std::vector<std::string> arguments;
  for (const Numeric& type : types) {
    std::string& bytes = arguments.emplace_back();
    for (unsigned lane = 0; lane < type.width; ++lane) {
      std::uint64_t bits = 0;
      numbers >> bits;
      for (unsigned bit = 0; bit < type.bits; bit += 8) bytes += static_cast<char>(bits >> bit);
    }
    bytes.resize(type.bytes());
  }
  return arguments;
}

// It has no arguments if the call never runs, or the specification does not fix their values.
RecordedCall record(Reducer& reducer, const Node& call) {
  constexpr std::size_t most_executions = 1024;
  const ParsedCase& current = reducer.current();
  RecordedCall recorded{call.name, numeric_of(*call.type).value_or(int_type)};
  for (const Node* argument : call.children) {
    recorded.types.push_back(numeric_of(*argument->converted).value_or(int_type));
  }
  const std::string printing = fmt::format(
      "({}, {})", printf_for(*current.program, call, recorded.types), current.program->text(call));
  const ParsedCase probe = reducer.parse(passes::applied(
      current.test, passes::Opportunities{{{passes::replace(call.range, printing)}}}));
  if (!reducer.adds_no_defect(probe, {})) return recorded;
  std::set<std::string> seen;
  for (const reference::Execution& execution :
       reference::execute(probe.test, probe.program->kernels, reducer.parser(),
                          reducer.settings().conditions.folder)) {
    for (const std::string& printed : execution.printed.value_or(std::vector<std::string>{})) {
      if (printed.starts_with('@') && seen.size() < most_executions &&
          seen.insert(printed).second) {
        recorded.arguments.push_back(arguments_in(printed, recorded.types));
      }
    }
  }
  return recorded;
}

// Each call gets a statement and buffers of its own, and each work-item one set of arguments.
bool try_calls(Reducer& reducer, std::span<const RecordedCall> calls) {
  TestCase test = reducer.current().test;
  std::size_t items = 0;
  for (const RecordedCall& call : calls) items = std::max(items, call.arguments.size());
  test.launch = {.global = {items}};
  std::vector<std::string> parameters;
  std::string body;
  for (std::size_t c = 0; c < calls.size(); ++c) {
    const RecordedCall& call = calls[c];
    parameters.push_back(fmt::format("global {} *out{}", call.result.name(), c));
    test.launch.arguments[fmt::format("out{}", c)].bytes = items * call.result.bytes();
    std::vector<std::string> loads;
    for (std::size_t a = 0; a < call.types.size(); ++a) {
      const std::string name = fmt::format("in{}_{}", c, a);
      parameters.push_back(fmt::format("global {} *{}", call.types[a].name(), name));
      loads.push_back(name + "[i]");
      ArgumentValue& buffer = test.launch.arguments[name];
      buffer.bytes = items * call.types[a].bytes();
      for (const auto& execution : call.arguments) buffer.data += execution[a];
    }
    body += fmt::format("out{}[i] = {}({});\n", c, call.name, join(loads, ", "));
  }
  test.source.clear();
  for (const std::string_view line : split(reducer.current().test.source, '\n')) {
    if (trim(line).starts_with("#pragma OPENCL")) test.source.append(line).append("\n");
  }
  test.source += fmt::format("kernel void k({}) {{\nint i = get_global_id(0);\n{}}}\n",
                             join(parameters, ", "), body);
  return reducer.try_case(reducer.parse(test), {.formatted = true}, "extracting");
}

// Narrows the accepted calls to the one that is wrong, and then to its wrong arguments.
void keep_wrong_call(Reducer& reducer, std::span<const RecordedCall> calls) {
  const Mismatch wrong = reducer.state().history.back().outcome.mismatch.value_or(Mismatch{});
  for (std::size_t c = 0; c < calls.size(); ++c) {
    if (wrong.buffer != fmt::format("out{}", c)) continue;
    RecordedCall single = calls[c];
    single.arguments = {
        single.arguments[wrong.offset / single.result.bytes() % single.arguments.size()]};
    if (!try_calls(reducer, {&single, 1})) try_calls(reducer, calls.subspan(c, 1));
  }
}

}  // namespace

bool extract_builtin_call(Reducer& reducer) {
  constexpr std::size_t calls_a_test = 8;
  constexpr std::size_t most_calls = 64;
  const TestPolicy& policy = reducer.state().policy;
  const std::shared_ptr<const Program> program = reducer.current().program;
  if (!policy.failure.mismatch || policy.failure.mismatch->assumed || policy.uses_expect ||
      constructs_in(*program).size() < 2 || reducer.state().has_extracted) {
    return false;
  }
  std::vector<RecordedCall> calls;
  std::size_t left = most_calls;
  for (const Node& node : program->nodes) {
    if (left == 0 || !only_computes(node)) continue;
    --left;
    if (RecordedCall call = record(reducer, node); !call.arguments.empty()) {
      calls.push_back(std::move(call));
    }
  }
  for (std::span<const RecordedCall> rest = calls; !rest.empty();) {
    const std::span<const RecordedCall> some = rest.first(std::min(rest.size(), calls_a_test));
    rest = rest.subspan(some.size());
    if (!try_calls(reducer, some)) continue;
    reducer.state().has_extracted = true;
    keep_wrong_call(reducer, some);
    return true;
  }
  return false;
}

}  // namespace clstress::reduction
