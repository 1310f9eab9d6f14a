// libFuzzer as the engine's loop and its judge of what is new. It takes one input at a time, while
// a batch runs many, so the engine runs ahead of it: libFuzzer's custom mutator takes the next
// offer from a queue, and its target function replays that offer's features.
#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <vector>

namespace clstress {

using Feature = std::uint64_t;

struct Offer {
  std::vector<Feature> features;
  std::function<void()> keep;  // Called, if set, when one of the features is new to libFuzzer.
};

struct EngineLoop {
  // Does some work and queues what it has to offer. False ends the loop.
  std::function<bool(std::deque<Offer>&)> advance;
  // Gets the exception that ended the loop, if one did, and returns the process's exit status.
  std::function<int(std::exception_ptr)> finish;
};

// libFuzzer never returns, and a process can hold only one.
[[noreturn]] void run_under_libfuzzer(EngineLoop loop);

}  // namespace clstress
