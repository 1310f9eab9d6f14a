// Identifies the exact builds of the libraries in this process.
#pragma once

#include <set>
#include <string>

namespace clstress::worker {

// For each, its GNU build id; or, where it has none, its file's size and time.
std::set<std::string> loaded_module_ids();

// Whether one of Mesa's stubs for a GPU's kernel driver has been preloaded.
bool is_drm_shim_loaded();

}  // namespace clstress::worker
