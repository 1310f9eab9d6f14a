// The fake driver, whose controls are described in tests/fake_icd/fake_icd.hpp. A test program
// needs add_dependencies(NAME fake_icd clstress-worker), or fake_icd_asan or fake_icd_rebuilt.
#pragma once

#include <map>
#include <string>

#include "tests/support/paths.hpp"
#include "watchdog/targets.hpp"

namespace clstress::testing {

enum class FakeBuild {
  plain,
  sanitized,  // With AddressSanitizer.
  rebuilt     // The same faults at other offsets, under another build id.
};

// The path that -t takes.
inline std::string fake_icd_path(FakeBuild build = FakeBuild::plain) {
  if (build == FakeBuild::sanitized) return build_path("tests/libfake_icd_asan.so");
  if (build == FakeBuild::rebuilt) return build_path("tests/libfake_icd_rebuilt.so");
  return build_path("tests/libfake_icd.so");
}

// For a test that links the watchdog.
inline Target fake_target(std::map<std::string, std::string> environment = {},
                          FakeBuild build = FakeBuild::plain) {
  return select_targets({.names = {fake_icd_path(build)}, .environment = std::move(environment)})
      .front();
}

// A valid kernel named `k`, with one global int pointer, that carries a rule such as "build:segv".
inline std::string fake_kernel(const std::string& rule) {
  return "// fake:" + rule + "\nkernel void k(global int* out) { out[get_global_id(0)] = 1; }\n";
}

}  // namespace clstress::testing
