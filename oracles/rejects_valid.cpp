// A driver refuses a kernel that the specification obliges it to build.
#include <algorithm>

#include "core/text.hpp"
#include "language/portability.hpp"
#include "oracles/context.hpp"
#include "signatures/message.hpp"

namespace clstress::oracles {
namespace {

// Phrases of a legitimate refusal: a limit of the device; a missing pragma that Clang no longer
// requires; or a name of the kernel's that the driver's own header also uses.
bool names_a_permitted_reason(const Outcome& outcome) {
  constexpr std::array phrases{
      "exceed",        "too large",    "too big",         "too many resources",
      "too much",      "too deep",     "out of memory",   "out of resources",
      "ran out of",    "insufficient", "not enough",      "no space left",
      "to be enabled", "overloadable", "redefinition of", "conflicting types"};
  const std::string said = lower_case(outcome.message + outcome.log);
  return std::ranges::any_of(phrases, [&](const char* phrase) { return contains(said, phrase); });
}

// Whether the kernel is well within the minimum limits that the specification sets for a device.
bool is_within_minimum_limits(const Program& program) {
  constexpr std::uint64_t most_data_bytes = 16 << 10;
  constexpr std::uint64_t most_argument_bytes = 512;
  constexpr std::uint64_t most_group_items = 64;
  constexpr unsigned most_bindings = 8;  // Constant buffers, images and samplers.
  std::uint64_t data = 0;
  for (const Node& node : program.nodes) data += node.kind == Kind::variable ? node.type->bytes : 0;
  return data <= most_data_bytes &&
         std::ranges::all_of(program.kernels, [](const KernelSignature& kernel) {
           std::uint64_t bytes = 0;
           unsigned bindings = 0;
           for (const KernelArgument& argument : kernel.arguments) {
             bytes += argument.kind == ArgumentKind::value ? argument.bytes : 8;
             bindings +=
                 argument.kind == ArgumentKind::constant || argument.kind >= ArgumentKind::image
                     ? 1
                     : 0;
           }
           std::uint64_t items = 1;
           for (const std::uint64_t side : kernel.required_group)
             items *= std::min(side, most_group_items + 1);
           return bytes <= most_argument_bytes && bindings <= most_bindings &&
                  items <= most_group_items;
         });
}

// Clang declares a built-in only when it is called, and so lets a program take its name. And as in
// C99, `inline` alone gives no definition to link with.
bool has_doubtful_definition(const Program& program, const std::vector<Builtin>& builtins,
                             const std::string& log) {
  return std::ranges::any_of(program.nodes, [&](const Node& node) {
    const bool is_function = node.kind == Kind::function;
    if (is_function && node.is_inline && !node.is_static && contains(log, node.name)) return true;
    const bool is_at_top = node.parent != nullptr && node.parent->kind == Kind::declaration &&
                           node.parent->parent->kind == Kind::unit;
    return (is_function || is_at_top || node.kind == Kind::enumerator) &&
           std::ranges::binary_search(builtins, node.name, {}, &Builtin::name);
  });
}

// A compiler may refuse what it can prove to be undefined. An integer may hide a pointer into
// another address space, and the conversion of an infinity to an integer has no fixed result.
bool may_be_undefined(const Program& program) {
  const auto makes_pointer = [](const Node& node) {
    return node.kind == Kind::cast && node.type->kind == TypeKind::pointer &&
           !node.children.empty() && node[0].type->kind == TypeKind::integer;
  };
  return std::ranges::any_of(program.nodes, makes_pointer) ||
         contains(program.source, "INFINITY") || contains(program.source, "HUGE_VAL") ||
         contains(program.source, "NAN");
}

// A message such as "Error(s) while linking:" says nothing without the line after it.
std::string whole_message(const Outcome& outcome) {
  const std::size_t at = outcome.log.find(outcome.message);
  if (!outcome.message.ends_with(':') || at == std::string::npos) return outcome.message;
  const std::string_view rest =
      trim(std::string_view(outcome.log).substr(at + outcome.message.size()));
  return fmt::format("{} {}", outcome.message, rest.substr(0, rest.find('\n')));
}

// A link may fail with no log, where a plain build of the same kernel says why.
std::string telling_message(Context& context, const Outcome& outcome) {
  if (context.test().route == Route::source || !trim(outcome.log).empty()) {
    return whole_message(outcome);
  }
  Job plain = context.job;
  plain.test.route = Route::source;
  plain.depth = std::min(plain.depth, Depth::binary);
  const Outcome other = context.run(plain);
  return whole_message(other.reason == Reason::diagnostic ? other : outcome);
}

// Clang words one rule differently for an assignment, an argument, a result and so on.
std::string without_context(const std::string& message) {
  constexpr std::array phrases{"changes address space of", "discards qualifiers"};
  for (const char* phrase : phrases) {
    const std::size_t at = message.find(phrase);
    if (at != std::string::npos) return "a conversion " + message.substr(at);
  }
  return message;
}

bool most_peers_refuse(Context& context) {
  Job build = context.job;
  build.depth = Depth::build;
  int balance = 0;
  for (Witness* peer : context.peers()) {
    if (!peer->parser.check(build.test).diagnostics.empty()) continue;
    const std::optional<Outcome> said = peer->run(build);
    if (said && said->verdict == Verdict::success) --balance;
    if (said && said->reason == Reason::diagnostic) ++balance;
  }
  return balance > 0;
}

}  // namespace

void judge_refusal(Context& context, Outcome& outcome) {
  const TestCase& test = context.test();
  const Dialect& dialect = context.target().dialect;
  // On that route the driver gets the SPIR-V translator's output, not the source.
  if (test.route == Route::spirv || !outcome.hint.empty() || names_a_permitted_reason(outcome))
    return;
  const Program& program = context.program();
  // The extension promises the first version of the language, and no later one.
  if (program.is_cxx &&
      (!dialect.has("cl_ext_cxx_for_opencl") || language_version(test.options) != 200)) {
    if (program.diagnosis.compiles()) {
      outcome.hint = fmt::format(
          "{} does not claim this version of C++ for OpenCL (cl_ext_cxx_for_opencl){}",
          context.target().name, dialect.has("cl_khr_il_program") ? "; try --route spirv" : "");
    }
    return;
  }
  if (!program.diagnosis.diagnostics.empty() || program.kernels.empty()) return;
  if (!is_portable(test, dialect) || !is_within_minimum_limits(program) ||
      may_be_undefined(program))
    return;
  const int version = language_version(test.options).value_or(dialect.default_version());
  if (has_doubtful_definition(program, context.parser.builtins(version), outcome.log)) return;
  if (most_peers_refuse(context)) return;
  outcome.message = telling_message(context, outcome);
  set_finding(outcome, FindingKind::rejects_valid, Failure::rejects_valid,
              without_context(normalised_message(outcome.message, test.source)));
}

}  // namespace clstress::oracles
