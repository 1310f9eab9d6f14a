// The environment of the application under capture.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace clstress::capture {

using Variables = std::map<std::string, std::string>;

// What to set so that the layer reports to `folder`, and programs are built from their source.
std::map<std::string, std::optional<std::string>> variables_for_application(
    const std::filesystem::path& folder);

// Those of the application's variables that a later run needs to get the same compiler: other
// layers, the variables that those layers name, and the settings of well-known drivers.
Variables driver_variables(const Variables& all);

}  // namespace clstress::capture
