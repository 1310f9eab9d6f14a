// A sweep's failure rates, for a terminal.
#pragma once

#include <span>
#include <string>

#include "core/sweep.hpp"

namespace clstress::cli {

// One table for each file and target, each after an empty line.
void print_sweep(std::span<const SweepPoint> points);
std::string point_line(const SweepPoint& point);

}  // namespace clstress::cli
