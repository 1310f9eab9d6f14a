// A driver builds, with no diagnostic, a kernel that breaks a rule of the language.
#include <algorithm>

#include "core/cxx_for_opencl.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "language/portability.hpp"
#include "oracles/context.hpp"
#include "signatures/signature.hpp"

namespace clstress::oracles {
namespace {

struct Rule {
  const char* phrase;  // Of Clang's error.
  const char* breach;
};

// Not every error of Clang's counts: an unknown name or overload may be a vendor's addition, and
// some errors were warnings in the Clang that a driver is built on.
constexpr std::array<Rule, 22> rules{{
    {"changes address space of", "a pointer changes its address space"},
    {"non-overlapping address spaces", "a pointer changes its address space"},
    {"pointer arguments to kernel functions must", "a kernel takes a private pointer"},
    {"cannot be used as the type of a kernel parameter", "a kernel takes a forbidden type"},
    {"program scope variable must reside", "a variable is in the wrong address space"},
    {"non-kernel function variable cannot be declared", "a variable is in the wrong address space"},
    {"can only be declared in the outermost scope", "a variable is in the wrong address space"},
    {"variable cannot have an initializer", "a local variable is initialised"},
    {"variable length arrays", "an array is sized at run time"},
    {"bit-fields are not supported", "a struct has a bit-field"},
    {"read-only variable is not assignable", "read-only memory is written"},
    {"with const-qualified type", "read-only memory is written"},
    {"vector component access exceeds", "a lane is out of range"},
    {"address of vector element", "a lane has its address taken"},
    {"cannot convert between vector", "vectors of different types are mixed"},
    {"implicit conversions between vector types", "vectors of different types are mixed"},
    {"invalid conversion between ext-vector", "a vector is cast to another"},
    {"elements in vector initialization", "a vector literal has the wrong length"},
    {"invalid reinterpretation", "as_type changes the size"},
    {"arguments to function call", "a call has the wrong number of arguments"},
    {"member reference type", "a member is selected with the wrong operator"},
    {"array subscript is not an integer", "a subscript is not an integer"},
}};

bool may_have_warned(const TestCase& test, const Outcome& outcome) {
  return contains(lower_case(outcome.log + outcome.output), "warning") ||
         std::ranges::count(split_words(test.options), "-w") != 0;
}

bool compiles_as(int version, TestCase test, Parser& parser) {
  test.options = with_language_version(test.options, version);
  return parser.check(test).compiles();
}

bool most_peers_accept(Context& context) {
  Job build = context.job;
  build.depth = Depth::build;
  int balance = 0;
  for (Witness* peer : context.peers()) {
    const std::optional<Outcome> said = peer->run(build);
    if (said && said->verdict == Verdict::success) ++balance;
    if (said && said->reason == Reason::diagnostic) --balance;
  }
  return balance > 0;
}

}  // namespace

void judge_acceptance(Context& context, Outcome& outcome) {
  const TestCase& test = context.test();
  const Dialect& dialect = context.target().dialect;
  // The rules above are those of OpenCL C.
  if (is_cxx(test.options)) return;
  if (test.route == Route::spirv) return;
  const Diagnosis diagnosis =
      context.parsed ? context.parsed->diagnosis : context.parser.check(test, context.job.folder);
  const Diagnostic* error = diagnosis.most_severe(Severity::error);
  if (error == nullptr || diagnosis.gave_up()) return;
  const auto* rule = std::ranges::find_if(
      rules, [&](const Rule& one) { return contains(error->text, one.phrase); });
  if (rule == rules.end() || may_have_warned(test, outcome) || !is_portable(test, dialect)) return;

  // A driver may do more than it claims, and several take their newest version when none is named.
  Parser& lenient = context.witnesses.lenient_parser();
  const std::optional<int> version = language_version(test.options);
  const bool is_valid_elsewhere = std::ranges::any_of(
      std::array{120, 200, 300}, [&](int other) { return compiles_as(other, test, lenient); });
  if (is_valid_elsewhere && (!version || compiles_as(*version, test, lenient))) return;
  if (most_peers_accept(context)) return;

  set_finding(outcome, FindingKind::accepts_invalid, Failure::accepts_invalid,
              is_valid_elsewhere ? "it needs another version than -cl-std names" : rule->breach);
  outcome.message = "no diagnostic for " + error->located();
  outcome.hint.clear();
}

}  // namespace clstress::oracles
