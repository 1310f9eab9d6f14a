// Writes the recorded launches as cases. A case names its arguments, which a driver need not tell,
// so each program is parsed.
#pragma once

#include <list>

#include "capture/capture.hpp"
#include "capture/devices.hpp"

namespace clstress::capture {

// Sets each launch's `file` or `skipped`, and the recording's launches, skipped kernels and
// targets.
void save_launches(std::list<RecordedLaunch>& launches, const std::filesystem::path& folder,
                   Devices& devices, Recording& recording);

}  // namespace clstress::capture
