// Targets, conditions and small kernels for the oracles' tests.
#pragma once

#include "oracles/classifier.hpp"
#include "tests/support/field_icd.hpp"

namespace clstress {

inline Target field_target(const std::string& fault) {
  return select_targets(testing::field_request(fault)).front();
}
inline Target real_target(const std::string& name) {
  return select_targets({.names = {testing::driver_path(name)}}).front();
}

inline const Conditions building{.depth = Depth::build, .oracles = all_oracles()};
inline const Conditions launching{.depth = Depth::launch, .oracles = all_oracles()};

inline TestCase kernel_with(const std::string& body, const std::string& above = "",
                            const std::string& options = "-cl-std=CL1.2") {
  return {.source = above + "\nkernel void k(global uint* out, uint n) { " + body + " }\n",
          .options = options,
          .launch = {.global = {1}}};
}

}  // namespace clstress
