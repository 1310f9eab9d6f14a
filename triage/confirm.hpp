// Turns a failure that was seen once into a finding, or dismisses it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/finding.hpp"
#include "oracles/classifier.hpp"

namespace clstress {

// What is known of how a case failed.
struct ObservedFailure {
  Signature signature;
  bool is_hang = false;
  std::optional<Outcome> fresh;   // If that was in a fresh worker, under the full limits.
  std::vector<TestCase> prelude;  // Or else, what the worker had built before.
  unsigned tries = 3;             // Fresh workers in which it may fail again.
};

// A case that reads damaged memory can fail in several ways. Its finding shows the commonest.
struct Confirmed {
  Finding finding;                 // With no id, time or machine yet.
  std::set<Signature> signatures;  // Of every way in which it failed.
};

// `classifier` must have no coverage.
std::optional<Confirmed> confirm(const TestCase& test, const ObservedFailure& observed,
                                 Classifier& classifier, const Conditions& conditions);

// Makes the case the finding's reproducer, with its title, kernels and validity.
void set_reproducer(Finding& finding, const TestCase& test, const Outcome& outcome, Parser& parser);

// Puts a reproducer's included files into it, if it then fails the same way.
void make_self_contained(Finding& finding, Classifier& classifier, const Conditions& conditions);

// In a fresh worker, after the prelude.
Outcome classify_after(const std::vector<TestCase>& prelude, const TestCase& test,
                       Classifier& classifier, const Conditions& conditions);

}  // namespace clstress
