// How a target is observed, and what is kept for that from one of its processes to the next.
#pragma once

#include <memory>

#include "core/target.hpp"
#include "watchdog/breakpoints/breakpoints.hpp"

namespace clstress {

struct Observers {
  bool use_ptrace = true;
  bool use_copies = false;                   // Until the driver turns out not to suit them.
  std::shared_ptr<Breakpoints> breakpoints;  // Null without coverage.
};

// False for a sanitizer build or a wrapper that is itself a tracer, and under CLSTRESS_NO_PTRACE=1.
bool may_trace(const Target& target);

}  // namespace clstress
