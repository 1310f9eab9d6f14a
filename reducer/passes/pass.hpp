// A reduction pass only lists opportunities; the reducer decides which to try, and in what chunks.
// An opportunity may be wrong: what does not parse, or is no smaller, never reaches a driver.
#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/test_case.hpp"
#include "language/edits.hpp"
#include "language/tokens.hpp"

namespace clstress::passes {

// A case and its parse, which must outlive this.
struct Subject {
  Subject(const TestCase& parsed, const Program& index)
      : test(parsed), program(index), tokens(tokenize(index.source)) {}

  std::span<const Token> tokens_in(Range range) const;

  const TestCase& test;
  const Program& program;
  std::vector<Token> tokens;
};

struct Opportunity {
  std::vector<Edit> edits;
  Range site;          // The construct that it changes, by whose text it is recognised later.
  unsigned level = 0;  // A pass's lower levels are coarser, and are tried first.
  std::string label;   // Names what it removes, where the text of `site` would not do.
  std::function<void(TestCase&)> adjust;         // Changes what is not source.
  std::pair<std::string, std::string> renaming;  // Old name and new, for the launch's arguments.
};
using Opportunities = std::vector<Opportunity>;
using PassFunction = Opportunities(const Subject&);

// Whether what an edit leaves unused goes with it.
enum class Sweep : bool { no, yes };

struct Pass {
  std::string_view name;
  PassFunction* list;
};

// The passes of one step are searched together, so that they share the target's runs.
struct Step {
  std::vector<Pass> passes;
  Sweep sweep;
  double opening;  // The share of a level's opportunities that the first chunk takes.
};
// From coarse to fine.
const std::vector<Step>& steps();
// For when those are stuck: they cost many parses and gain little at a time.
const std::vector<Step>& last_resorts();

PassFunction attributes, bodies, bounds, brackets, callees, comments, constants, dimensions,
    directives, elements, entries, fields, forwarding, functions, inlining, kernels, labels, launch,
    lines, literals, opaque, operands, options, parameters, punctuation, qualifiers, results,
    segments, statements, token_runs, typedefs, types, unused, variables, wrappers;

// The bytes that edits have claimed.
class Footprint {
 public:
  bool clashes(const std::vector<Edit>& edits) const;
  void add(const std::vector<Edit>& edits);

 private:
  std::map<std::uint32_t, std::uint32_t> ends_;  // By where each range begins.
};

// The case after the opportunities, but for those that clash with an earlier one.
TestCase applied(const TestCase& test, const std::vector<const Opportunity*>& chosen);
TestCase applied(const TestCase& test, const Opportunities& all);

}  // namespace clstress::passes
