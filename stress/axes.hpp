// The axes of a sweep. Each varies one thing about a launch, from light to heavy.
#pragma once

#include <functional>
#include <optional>

#include "core/sweep.hpp"
#include "core/target.hpp"
#include "stress/sizing.hpp"

namespace clstress {

struct Setting {
  std::string label;
  std::uint64_t value = 0;
  TestCase test;
};

struct Axis {
  SweepAxis name = SweepAxis::size;
  std::vector<std::uint64_t> steps;  // Positions, rising.
  std::function<std::optional<Setting>(std::uint64_t position)> at;
  // If set, the positions between two steps have settings too, as do those from this one up.
  std::optional<std::uint64_t> least;
  // Whether a step that is past a limit, or too much for the kernel, rules out the later ones.
  bool is_monotonic = true;
};

// `sizes` must be rising, and not empty.
Axis size_axis(const Sizing& sizing, const std::vector<Extent>& sizes);
// Any other, at one size.
Axis axis_at(SweepAxis name, const Sizing& sizing, Extent size, const ParsedCase& parsed_case,
             TargetKind device);

}  // namespace clstress
