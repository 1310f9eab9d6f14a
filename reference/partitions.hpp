// The ways to divide a launch that are tried where the driver has the choice.
#pragma once

#include "reference/run.hpp"

namespace clstress::reference {

struct GroupShapes {
  std::vector<Sizes> shapes;  // The first of a driver's choices is a single work-item.
  bool is_complete = true;    // No driver can choose another.
};

// `may_be_ragged`: the local size need not divide the global one, as from OpenCL C 2.0.
GroupShapes group_shapes(const LaunchPlan& plan, bool may_be_ragged);

// The first makes one sub-group of the whole work-group.
std::vector<Partition> partitions_of(const Sizes& local);

}  // namespace clstress::reference
