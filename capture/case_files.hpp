// Writes captured cases, which only their owner may read.
#pragma once

#include <filesystem>
#include <vector>

#include "capture/capture.hpp"
#include "capture/launch_case.hpp"

namespace clstress::capture {

// Its name starts with `kernel` and depends on the content, so a repeated case adds nothing. If the
// user has put something else under that name, or edited an earlier capture, it gets a number.
std::filesystem::path save_case(const std::filesystem::path& folder, const std::string& kernel,
                                const LaunchCase& captured);

// The kernels with no launch in this folder of launches. Writing replaces the earlier list.
void save_skipped_kernels(const std::filesystem::path& folder,
                          const std::vector<SkippedKernel>& kernels);
std::vector<SkippedKernel> read_skipped_kernels(const std::filesystem::path& folder);

}  // namespace clstress::capture
