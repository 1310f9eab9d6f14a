// ... sum += clz(x) * rint(y / 2); ...  ->  out0[i] = rint(in0_0[i]);
// A miscompiled built-in is often wrong for few arguments, so the passes cannot remove the code
// that computes them. The reference executor records the arguments, and a new kernel loads them.
#include <algorithm>

#include "core/text.hpp"
#include "language/constructs.hpp"
#include "reducer/passes/values.hpp"
#include "reducer/phases.hpp"
#include "reference/execute.hpp"
#include "reference/trace.hpp"

namespace clstress::reduction {
namespace {

using reference::TracedCall;

// One for each overload of a built-in that the launch calls.
std::vector<TracedCall> traced_calls(Reducer& reducer) {
  reference::Trace trace;
  const ParsedCase& current = reducer.current();
  reference::execute(current.test, current.program->kernels, reducer.parser(),
                     reducer.settings().conditions.folder, &trace);
  std::vector<TracedCall> calls;
  for (auto& [index, traced] : trace.calls) {
    const TracedCall& call = traced;
    const auto same = std::ranges::find_if(calls, [&](const TracedCall& other) {
      return other.name == call.name && other.types == call.types;
    });
    if (same == calls.end()) {
      calls.push_back(std::move(traced));
    } else if (same->arguments.size() < TracedCall::most_executions) {
      same->arguments.merge(traced.arguments);
    }
  }
  return calls;
}

KernelArgument lanes_of(Numeric type) {
  KernelArgument element{.bytes = type.bytes()};
  for (unsigned lane = 0; lane < type.width; ++lane) {
    element.fields.push_back({lane * type.bits / 8, type.bits / 8, type.kind});
  }
  return element;
}

// Each call gets a statement and buffers of its own, and each work-item one set of arguments.
bool try_calls(Reducer& reducer, std::span<const TracedCall> calls) {
  TestCase test = reducer.current().test;
  std::size_t items = 0;
  for (const TracedCall& call : calls) items = std::max(items, call.arguments.size());
  test.launch = {.global = {items}};
  std::vector<std::string> parameters;
  std::string body;
  for (std::size_t c = 0; c < calls.size(); ++c) {
    const TracedCall& call = calls[c];
    parameters.push_back(fmt::format("global {} *out{}", call.result.name(), c));
    test.launch.arguments[fmt::format("out{}", c)].bytes = items * call.result.bytes();
    std::vector<std::string> loads;
    for (std::size_t a = 0; a < call.types.size(); ++a) {
      const std::string name = fmt::format("in{}_{}", c, a);
      parameters.push_back(fmt::format("global {} *{}", call.types[a].name(), name));
      loads.push_back(name + "[i]");
      ArgumentValue& buffer = test.launch.arguments[name];
      buffer.bytes = items * call.types[a].bytes();
      std::string pattern;
      for (const auto& execution : call.arguments) pattern += execution[a];
      passes::set_pattern(buffer, lanes_of(call.types[a]), std::move(pattern));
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
void keep_wrong_call(Reducer& reducer, std::span<const TracedCall> calls) {
  const Mismatch wrong = reducer.state().history.back().outcome.mismatch.value_or(Mismatch{});
  for (std::size_t c = 0; c < calls.size(); ++c) {
    if (wrong.buffer != fmt::format("out{}", c)) continue;
    TracedCall single = calls[c];
    const std::size_t item = wrong.offset / single.result.bytes() % single.arguments.size();
    single.arguments = {*std::next(calls[c].arguments.begin(), static_cast<std::ptrdiff_t>(item))};
    if (!try_calls(reducer, {&single, 1})) try_calls(reducer, calls.subspan(c, 1));
  }
}

}  // namespace

bool extract_builtin_call(Reducer& reducer) {
  constexpr std::size_t calls_a_test = 16;
  const TestPolicy& policy = reducer.state().policy;
  const ParsedCase& current = reducer.current();
  const bool is_bare_call =
      constructs_in(*current.program).size() < 2 && current.test.launch.arguments.empty();
  if (!policy.failure.mismatch || policy.failure.mismatch->assumed || policy.uses_expect ||
      is_bare_call || reducer.state().has_extracted) {
    return false;
  }
  const std::vector<TracedCall> calls = traced_calls(reducer);
  for (std::span<const TracedCall> rest = calls; !rest.empty();) {
    const std::span<const TracedCall> some = rest.first(std::min(rest.size(), calls_a_test));
    rest = rest.subspan(some.size());
    if (!try_calls(reducer, some)) continue;
    keep_wrong_call(reducer, some);
    reducer.state().has_extracted = reducer.confirm(Confirmed::full_limit);
    return true;
  }
  return false;
}

}  // namespace clstress::reduction
