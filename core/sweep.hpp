// What `stress` measured: how often a kernel's launch fails, at each point of several axes.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "core/names.hpp"
#include "core/signature.hpp"

namespace clstress {

enum class SweepAxis { size, group, buffer, private_, local, queues, builders, release };
constexpr auto names_of(SweepAxis /*tag*/) {
  return std::array{"size", "group", "buffer", "private", "local", "queues", "builders", "release"};
}

// From the least severe to the most.
enum class Cause { none, limit, kernel, unknown, driver };
constexpr auto names_of(Cause /*tag*/) {
  return std::array{"", "limit", "kernel", "unknown", "driver"};
}

struct SweepPoint {
  std::string target;
  std::string file;
  double began = 0;  // Unix time; the same for every point of one sweep.
  SweepAxis axis = SweepAxis::size;
  std::uint64_t value = 0;  // Work-items, bytes, launches in flight or threads.
  std::string label;        // "1920x1080", "4 out of order"
  unsigned runs = 0;        // None when the point is past a limit.
  unsigned failed = 0;
  Cause cause = Cause::none;
  std::string message;
  Signature signature;
  bool narrowed = false;  // One of the two nearest points on either side of a failure's onset.
};

}  // namespace clstress
