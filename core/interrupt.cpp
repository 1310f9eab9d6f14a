#include "core/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace clstress {
namespace {

std::atomic<int> received_signal{0};

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int number) { received_signal = number; };
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // A signal that nohup or a parent set to be ignored stays ignored.
    struct sigaction inherited{};
    sigaction(number, nullptr, &inherited);
    if (number == SIGINT || inherited.sa_handler != SIG_IGN) sigaction(number, &action, nullptr);
  }
}

int interrupt_signal() { return received_signal; }

int take_interrupt_signal() { return received_signal.exchange(0); }

}  // namespace clstress
