// The axes of a sweep. Each varies one thing about a launch, from light to heavy.
#pragma once

#include <functional>
#include <optional>

#include "core/sweep.hpp"
#include "core/target.hpp"
#include "stress/launch_scaler.hpp"

namespace clstress {

struct AxisPoint {
  std::string label;
  std::uint64_t value = 0;
  TestCase test;
};

struct Axis {
  SweepAxis name = SweepAxis::size;
  std::vector<std::uint64_t> steps;  // Positions, rising.
  std::function<std::optional<AxisPoint>(std::uint64_t position)> at;
  // If set, every position from this one up has a point, so the gaps between steps can be bisected.
  std::optional<std::uint64_t> least;
  // Whether a step that is past a limit, or at which the kernel itself fails, rules out the later
  // ones.
  bool is_monotonic = true;
};

// `sizes` must be rising, and not empty.
Axis size_axis(const LaunchScaler& scaler, const std::vector<Extent>& sizes);
// Any other axis, at one global size.
Axis axis_at(SweepAxis name, const LaunchScaler& scaler, Extent size, const ParsedCase& parsed_case,
             TargetKind device);

}  // namespace clstress
