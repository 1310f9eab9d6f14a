// This copy of clstress.
#pragma once

#include <filesystem>
#include <string_view>

namespace clstress {

std::string_view clstress_version();

// A helper program or library, found relative to the running program. Throws when it is missing.
std::filesystem::path helper_path(std::string_view name);

}  // namespace clstress
