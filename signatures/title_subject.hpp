// What a finding's kernel does, in the few words that fit in a title.
#pragma once

#include <string>

#include "core/finding.hpp"
#include "language/program.hpp"

namespace clstress {

struct TitleSubject {
  std::string text;     // "barrier in a loop with struct argument"; empty if it is not known.
  std::string builtin;  // Without its width, if the text is only its call.
};

// A large kernel has many constructs that its failure does not need, so it gets no subject.
TitleSubject title_subject(const Finding& finding, const Program* repro);

}  // namespace clstress
