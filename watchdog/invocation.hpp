// How to start a target so that it sees one driver, caches nothing and leaves nothing behind.
//
// `folder` is an empty private folder that outlives the process: its working directory, TMPDIR and
// cache. The caller adds the descriptors. `before_exec` is set (no core dumps), so a caller that
// needs its own must call this one too.
#pragma once

#include <filesystem>
#include <string>

#include "core/process.hpp"
#include "core/target.hpp"

namespace clstress {

// A worker for a device. It expects its channel on `worker_descriptor`.
Invocation worker_invocation(const Target& target, const std::filesystem::path& folder);

// A worker that sends the DeviceList of `target.library`, and ends.
Invocation listing_invocation(const Target& target, const std::filesystem::path& folder);

// An offline compiler, for the kernel that the caller has written to `kernel`.
Invocation offline_invocation(const Target& target, const std::filesystem::path& folder,
                              const std::filesystem::path& kernel, const std::string& options);

}  // namespace clstress
