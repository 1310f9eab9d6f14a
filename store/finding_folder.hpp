// A finding's folder. It is self-contained: it can be copied out of its campaign and replayed.
#pragma once

#include <string>

#include "core/files.hpp"
#include "core/finding.hpp"

namespace clstress {

bool is_finding_folder(const fs::path& folder);

// Writes to `finding.dir`, and keeps any edits made there. Its aliases become links to it.
void write_finding_folder(const Finding& finding, const std::string& report,
                          const std::string& program);

// Its reproducer is repro.cl or repro.spvasm as it is now, edited or not.
Finding read_finding_folder(const fs::path& folder);

}  // namespace clstress
