#include "campaign/launch_results.hpp"

#include "core/files.hpp"
#include "core/json.hpp"
#include "core/text.hpp"

namespace clstress {

CLSTRESS_DEFINE_JSON(LaunchResult, status, detail, line)

namespace {

fs::path launch_result_file(const fs::path& campaign, const std::string& target,
                            const fs::path& file) {
  return campaign / "launches" / (hex_hash_of(target + "\n" + file.string()) + ".json");
}

}  // namespace

void save_launch_result(const fs::path& campaign, const std::string& target, const fs::path& file,
                        const LaunchResult& result) {
  replace_file(launch_result_file(campaign, target, file), json_text(result) + "\n");
}

std::optional<LaunchResult> read_launch_result(const fs::path& campaign, const std::string& target,
                                               const fs::path& file) {
  const fs::path stored = launch_result_file(campaign, target, file);
  if (!fs::is_regular_file(stored)) return std::nullopt;
  try {
    return parse_json(read_file(stored), stored.string()).get<LaunchResult>();
  } catch (const Json::exception& error) {
    throw Error("{}: {}; remove it", stored.string(), json_error_text(error));
  }
}

}  // namespace clstress
