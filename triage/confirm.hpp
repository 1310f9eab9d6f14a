// Turns a failure that was seen once into a finding, or dismisses it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "oracles/classifier.hpp"

namespace clstress {

// How a case failed when it was first seen.
struct ObservedFailure {
  Signature signature;
  bool is_hang = false;
  std::optional<Outcome> fresh;   // Set if that was in a fresh worker, under the full limits.
  std::vector<TestCase> prelude;  // Otherwise, what the worker had built before it.
  unsigned tries = 3;             // How many fresh workers to try before giving up.
};

// A case that corrupts memory can fail in several ways. Its finding shows the most common one.
struct Confirmed {
  Finding finding;                 // With no id, time or machine yet.
  std::set<Signature> signatures;  // Of every way in which it failed.
};

// `classifier` must have no coverage.
std::optional<Confirmed> confirm(const TestCase& test, const ObservedFailure& observed,
                                 Classifier& classifier, const Conditions& conditions);

// Makes the case the finding's reproducer, with its title, kernels and validity.
void set_reproducer(Finding& finding, const TestCase& test, const Outcome& outcome, Parser& parser);

// Inlines the reproducer's included files, if it then fails in the same way.
void make_self_contained(Finding& finding, Classifier& classifier, const Conditions& conditions);

// Runs the prelude's cases and then this one, in one fresh worker.
Outcome classify_after(const std::vector<TestCase>& prelude, const TestCase& test,
                       Classifier& classifier, const Conditions& conditions);

}  // namespace clstress
