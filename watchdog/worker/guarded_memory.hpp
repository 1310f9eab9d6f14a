// Zeroed memory for a buffer of a CPU device, between two regions that fault when touched. The few
// bytes that alignment leaves between the buffer and those regions hold a pattern instead.
#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "watchdog/protocol.hpp"

namespace clstress::worker {

class GuardedMemory {
 public:
  GuardedMemory(std::size_t bytes, std::size_t alignment);  // Throws FailedCall.
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;
  ~GuardedMemory();

  std::span<char> buffer() const { return buffer_; }
  std::array<AddressRange, 2> guards() const;
  bool damaged() const;

 private:
  std::array<std::span<char>, 2> margins() const;

  std::span<char> reserved_;
  std::span<char> accessible_;
  std::span<char> buffer_;
};

}  // namespace clstress::worker
