// The line that heads a bug report. It never has an offset: a function without a name is given by
// its library.
#pragma once

#include <string>

#include "core/finding.hpp"

namespace clstress {

struct Program;

// "PoCL 7.1: barrier in a loop gives a wrong value (work-item loops)": the release, the failure,
// what the reduced kernel does, and the culprit. Without the parsed reproducer, the kernel is
// described only by the finding's `constructs`.
std::string title_of(const Finding& finding, const Program* repro = nullptr);

// Only the failure: "SIGSEGV in llvm::Value::getName while building".
std::string title_of(const Outcome& outcome);

// Earlier releases stored titles with offsets.
void replace_title_with_offset(Finding& finding);

}  // namespace clstress
