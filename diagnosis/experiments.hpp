// Runs a finding's reproducer with one thing changed, each time in a fresh process.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "language/parser.hpp"
#include "reference/execute.hpp"
#include "watchdog/watchdog.hpp"

namespace clstress::diagnosis {

bool is_clang(const Target& target);
bool is_mesa(const Target& target);

// For a variable that holds a list, `separator` joins the value to what the target already has.
Target with_variable(Target target, const std::string& name, const std::string& value,
                     const std::string& separator = "");

enum class Result { works, fails, other };  // `fails` is as the finding does.

class Experiments {
 public:
  Experiments(const Finding& finding, const Target& target, Parser& parser, double deadline);

  const Finding& finding() const { return finding_; }
  const Target& target() const { return target_; }
  Parser& parser() { return parser_; }

  // The reproducer's job. That of a hang has a short limit.
  Job job() const;
  Result result_of(const Outcome& outcome);

  // False if one run that works would prove nothing: the failure is rare, needs earlier builds or a
  // load, or is that the build succeeds.
  bool are_conclusive() const;
  // It gives `works` only if the reproducer itself still fails.
  Result try_variant(const Target& variant, const TestCase& test);
  bool cures(const Target& variant, const TestCase& test) {
    return try_variant(variant, test) == Result::works;
  }

 private:
  bool has_right_results(const Outcome& outcome);

  const Finding& finding_;
  const Target& target_;
  Parser& parser_;
  double deadline_;
  std::optional<std::vector<reference::Execution>> executions_;
  std::optional<bool> still_fails_;
};

}  // namespace clstress::diagnosis
