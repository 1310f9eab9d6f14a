#include "watchdog/worker/guarded_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "watchdog/worker/opencl.hpp"

namespace clstress::worker {
namespace {

constexpr char margin_byte = '\xa5';
// As far as a 32-bit index reaches into an array of floats. It costs address space only.
constexpr std::size_t wide_guard = 16ULL << 30;
constexpr std::size_t narrow_guard = 1 << 20;  // For where `ulimit -v` is set.

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

std::span<char> reserve(std::size_t inner_bytes) {
  for (const std::size_t guard : {wide_guard, narrow_guard}) {
    const std::size_t bytes = inner_bytes + 2 * guard;
    void* start =
        mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED) return {static_cast<char*>(start), bytes};
  }
  throw FailedCall{"mmap", CL_OUT_OF_HOST_MEMORY};
}

std::uint64_t address_of(std::span<char>::iterator place) {
  return reinterpret_cast<std::uintptr_t>(std::to_address(place));
}

}  // namespace

GuardedMemory::GuardedMemory(std::size_t bytes, std::size_t alignment) {
  const auto page = static_cast<std::size_t>(getpagesize());
  const std::size_t inner_bytes = round_up(bytes, page);
  reserved_ = reserve(inner_bytes);
  accessible_ = reserved_.subspan((reserved_.size() - inner_bytes) / 2, inner_bytes);
  if (mprotect(accessible_.data(), inner_bytes, PROT_READ | PROT_WRITE) != 0) {
    munmap(reserved_.data(), reserved_.size());
    throw FailedCall{"mmap", CL_OUT_OF_HOST_MEMORY};
  }
  // Most overruns are past the end, so the buffer lies as high as it can.
  const std::size_t unit = std::clamp<std::size_t>(alignment, 128, page);
  buffer_ = accessible_.last(round_up(bytes, unit)).first(bytes);
  for (const std::span<char> margin : margins()) std::ranges::fill(margin, margin_byte);
}

GuardedMemory::~GuardedMemory() { munmap(reserved_.data(), reserved_.size()); }

std::array<AddressRange, 2> GuardedMemory::guards() const {
  return {AddressRange{address_of(reserved_.begin()), address_of(accessible_.begin())},
          AddressRange{address_of(accessible_.end()), address_of(reserved_.end())}};
}

bool GuardedMemory::damaged() const {
  return std::ranges::any_of(margins(), [](std::span<char> margin) {
    return std::ranges::any_of(margin, [](char byte) { return byte != margin_byte; });
  });
}

std::array<std::span<char>, 2> GuardedMemory::margins() const {
  return {std::span(accessible_.begin(), buffer_.begin()),
          std::span(buffer_.end(), accessible_.end())};
}

}  // namespace clstress::worker
