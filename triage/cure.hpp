// Tries one finding's workaround on another's reproducer. Findings of one cause are cured alike.
#pragma once

#include "core/finding.hpp"
#include "oracles/classifier.hpp"

namespace clstress {

enum class Cure {
  cured,
  not_cured,
  // There is no workaround, the reproducer has no place for it, or no run could tell.
  does_not_apply
};

// Makes the same kind of edit as `explained.workaround` in the reproducer of `other`, in up to
// three places. If `explained` has no such edit, each of its `avoiding_options` must cure `other`.
// `classifier` must be for the target of `other`. Throws Interrupted at the deadline or on Ctrl-C.
Cure try_workaround(const Finding& explained, const Finding& other, Classifier& classifier,
                    double deadline);

}  // namespace clstress
