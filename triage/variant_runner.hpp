// Decides whether a variant of a finding's reproducer is free of the failure.
#pragma once

#include <optional>

#include "core/finding.hpp"
#include "oracles/classifier.hpp"

namespace clstress {

class VariantRunner {
 public:
  VariantRunner(const Finding& finding, Classifier& classifier, double deadline);

  // False for a failure so rare in fresh workers that any variant would seem to work, and where
  // the failure is that the build succeeds.
  bool can_tell() const;
  // Whether it succeeds in fresh workers, as often as the failure's rate demands.
  bool works(const TestCase& variant, Depth depth);
  void throw_if_late() const;

 private:
  Limits limits();

  const Finding& finding_;
  Classifier& classifier_;
  double deadline_;
  std::optional<Limits> limits_;
};

}  // namespace clstress
