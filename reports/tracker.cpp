#include "reports/tracker.hpp"

#include <optional>

#include "core/text.hpp"

namespace clstress {
namespace {

constexpr Tracker llvm_tracker{"LLVM", "https://github.com/llvm/llvm-project/issues"};
constexpr Tracker mesa_tracker{"Mesa", "https://gitlab.freedesktop.org/mesa/mesa/-/issues"};

std::optional<Tracker> tracker_of_target(const Target& target) {
  const std::string platform = lower_case(target.platform);
  if (contains(platform, "portable computing language")) {
    return Tracker{"PoCL", "https://github.com/pocl/pocl/issues"};
  }
  if (contains(platform, "rusticl") || contains(platform, "clover")) return mesa_tracker;
  if (contains(platform, "oclgrind")) {
    return Tracker{"Oclgrind", "https://github.com/jrprice/Oclgrind/issues"};
  }
  if (contains(platform, "clang")) return llvm_tracker;
  if (contains(platform, "ocloc") ||
      (platform.starts_with("intel") && target.kind == TargetKind::gpu)) {
    return Tracker{"Intel compute-runtime", "https://github.com/intel/compute-runtime/issues"};
  }
  if (platform.starts_with("intel")) {
    return Tracker{"Intel's support forums", "https://community.intel.com/"};
  }
  if (platform.starts_with("amd")) return Tracker{"ROCm", "https://github.com/ROCm/ROCm/issues"};
  if (platform.starts_with("nvidia")) {
    return Tracker{"NVIDIA's developer forums", "https://forums.developer.nvidia.com/"};
  }
  return std::nullopt;
}

// A crash in LLVM's optimiser does not count: it is usually caused by a driver's own passes.
std::optional<Tracker> tracker_of_stack(const Stack& frames) {
  const auto culprit = std::ranges::find_if(frames, [](const Frame& frame) {
    return !frame.module.starts_with("libc.so") && !frame.module.starts_with("libstdc++");
  });
  if (culprit == frames.end()) return std::nullopt;
  if (culprit->module.starts_with("libclang") || culprit->function.starts_with("clang::")) {
    return llvm_tracker;
  }
  if (culprit->module.starts_with("libLLVMSPIRVLib")) {
    return Tracker{"SPIRV-LLVM-Translator",
                   "https://github.com/KhronosGroup/SPIRV-LLVM-Translator/issues"};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Tracker> likely_trackers(const Finding& finding) {
  std::vector<Tracker> trackers;
  for (const auto& tracker :
       {tracker_of_target(finding.target), tracker_of_stack(finding.outcome.frames)}) {
    if (tracker && (trackers.empty() || trackers[0].url != tracker->url))
      trackers.push_back(*tracker);
  }
  return trackers;
}

}  // namespace clstress
