// The side file's "after_is_for", which says when the application's results apply.
#pragma once

#include "core/json.hpp"
#include "core/target.hpp"
#include "core/test_case.hpp"

namespace clstress {

// Another device or driver has other macros, and an edited case has other results.
inline Json conditions_of_results(const TestCase& test, const Target& target) {
  return {{"case", case_id(test)},
          {"device", target.device},
          {"driver_version", target.driver_version}};
}

}  // namespace clstress
