// Adds to a finding a workaround, the build options that avoid its failure, and what other targets
// do with its reproducer.
#pragma once

#include <span>

#include "core/finding.hpp"
#include "oracles/classifier.hpp"

namespace clstress {

// Recomputes `workaround`, `avoiding_options` and `other_targets`, in that order, and sets
// `explained`. `classifier` must be for the finding's target. That target and any that cannot run
// the case are skipped in `others`. Throws Interrupted at the deadline or on Ctrl-C, keeping what
// is done.
void explain(Finding& finding, Classifier& classifier, std::span<const Target> others,
             double deadline);

}  // namespace clstress
