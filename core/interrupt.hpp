// Ctrl-C, SIGTERM and SIGHUP ask a command to stop; it unwinds, and so cleans up after itself.
#pragma once

#include <exception>

namespace clstress {

// Thrown out of any long wait after a request to stop, or once the caller's deadline has passed.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

void catch_interrupts();
// The signal that asked us to stop, or 0.
int interrupt_signal();
// The same, but forgets the request, for a command that must finish its work first.
int take_interrupt_signal();

inline void throw_if_interrupted() {
  if (interrupt_signal() != 0) throw Interrupted();
}

}  // namespace clstress
