// Why a kernel that looks right in an editor can be refused.
#pragma once

#include <string>

namespace clstress {

// The cause and the remedy, when the source's encoding explains this build log; else empty.
std::string encoding_hint(const std::string& source, const std::string& log);

}  // namespace clstress
