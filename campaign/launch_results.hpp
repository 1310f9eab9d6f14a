// The result of each captured launch that a campaign has run, as a file in its folder `launches`.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "oracles/captured_launch.hpp"

namespace clstress {

void save_launch_result(const std::filesystem::path& campaign, const std::string& target,
                        const std::filesystem::path& file, const LaunchResult& result);
// Nothing if that file has not been run on that target.
std::optional<LaunchResult> read_launch_result(const std::filesystem::path& campaign,
                                               const std::string& target,
                                               const std::filesystem::path& file);

}  // namespace clstress
