// What a finding tells beyond its failure: the nearest variant that works, the build options that
// avoid it, and what other targets do with its reproducer.
#pragma once

#include <span>

#include "core/finding.hpp"
#include "oracles/classifier.hpp"

namespace clstress {

// Fills `workaround`, `avoiding_options` and `other_targets` anew, in that order, then sets
// `explained`. `classifier` is of the finding's target. Of `others`, the finding's own target and
// those that cannot be used or cannot take the route are left out. Throws Interrupted at the
// deadline or on Ctrl-C, and keeps what it has filled in.
void explain(Finding& finding, Classifier& classifier, std::span<const Target> others,
             double deadline);

}  // namespace clstress
