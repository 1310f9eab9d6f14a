// What `triage` says about each kernel of a captured application.
#pragma once

#include <string>
#include <vector>

#include "campaign/plan.hpp"
#include "core/summary.hpp"
#include "oracles/captured_launch.hpp"

namespace clstress::cli {

// The most important result of a kernel's launches on one target.
struct KernelResult {
  std::string kernel;
  std::string target;
  LaunchStatus status = LaunchStatus::not_compared;
  std::string detail;
  fs::path file;      // The launch with that result.
  std::string place;  // "cases/k.cl:90 (line 7 of blur.h)"; empty if no line is concerned.
  unsigned launches = 0;
  unsigned compared = 0;
  std::string finding;
  fs::path repro;
};

// Of the plan's files that are captured launches, the most important first.
std::vector<KernelResult> kernel_results(const Plan& plan, const fs::path& campaign,
                                         const Summary& summary);

void print_kernel_results(const std::vector<KernelResult>& results);
// The summary's JSON, with the results as `kernels`.
std::string summary_json_with(const Summary& summary, const std::vector<KernelResult>& results);

}  // namespace clstress::cli
