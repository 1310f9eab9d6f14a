// Outcomes as check and replay print them.
#pragma once

#include <string>

#include "cli/terminal.hpp"
#include "core/outcome.hpp"

namespace clstress::cli {

struct OutcomeLine {
  std::string file;
  std::string target;
  Outcome outcome;
  unsigned failed = 0;  // Of `runs`; both are shown only when there are runs.
  unsigned runs = 0;
  std::string standing;  // Such as "known" or "fixed".
  std::string id;        // Of the finding that was replayed.
};

Colour colour_of(const Outcome& outcome);
// "crash (SIGSEGV) at build"
std::string verdict_text(const Outcome& outcome);

void print_outcome(const OutcomeLine& line, bool json, bool verbose);

}  // namespace clstress::cli
