// Oclgrind behind tests/field_icd, with one of its faults.
#pragma once

#include "tests/support/paths.hpp"
#include "watchdog/targets.hpp"

namespace clstress::testing {

inline TargetRequest field_request(const std::string& fault) {
  return {
      .names = {build_path("tests/libfield_icd.so")},
      .environment = {{"FIELD_ICD_DRIVER", driver_path("oclgrind")}, {"FIELD_ICD_FAULT", fault}}};
}

}  // namespace clstress::testing
