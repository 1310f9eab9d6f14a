// Tries one finding's workaround on another's reproducer. Findings of one cause are cured alike.
#pragma once

#include "core/finding.hpp"
#include "oracles/classifier.hpp"
#include "signatures/same_cause.hpp"

namespace clstress {

// Makes the same kind of edit as `explained.workaround` in the reproducer of `other`, in up to
// three places. It is untried if the reproducer has no place for it, or no run could tell.
// `classifier` must be for the target of `other`. Throws Interrupted at the deadline or on Ctrl-C.
Cure try_workaround(const Finding& explained, const Finding& other, Classifier& classifier,
                    double deadline);

}  // namespace clstress
