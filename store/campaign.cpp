#include "store/campaign.hpp"

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/log.hpp"

namespace clstress {
namespace {

constexpr const char* settings_name = "campaign.json";

CampaignSettings read_settings(const fs::path& file) {
  const Json json = parse_json(read_file(file), file.string());
  try {
    if (json.at("format").get<int>() > campaign_format) {
      throw Error("a newer clstress wrote it, in format {}; upgrade to open it",
                  json["format"].dump());
    }
    CampaignSettings value;
    CLSTRESS_READ_KEYS(targets, flags)
    return value;
  } catch (const std::exception& error) {
    throw Error("cannot open {}: {}", file.string(), json_error_text(error));
  }
}

// Another command may be writing its settings there just now.
bool holds_only_drafts(const fs::path& folder) {
  return std::ranges::all_of(fs::directory_iterator(folder), [](const auto& entry) {
    const std::string name = entry.path().filename();
    return (name.starts_with('.') && name.ends_with(".tmp")) || name == "lost+found";
  });
}

}  // namespace

Campaign::Campaign(const fs::path& folder) : folder_(fs::absolute(folder).lexically_normal()) {
  if (!folder_.has_filename()) folder_ = folder_.parent_path();
}

bool Campaign::is_at(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / settings_name, ignored);
}

Campaign Campaign::open(const fs::path& folder) {
  if (!is_at(folder)) {
    throw Error("{} is not a campaign: {}; name a folder that fuzz or triage wrote",
                folder.string(),
                fs::exists(folder) ? "it has no campaign.json" : "there is no such folder");
  }
  Campaign campaign(folder);
  campaign.settings_ = read_settings(folder / settings_name);
  return campaign;
}

Campaign Campaign::open_or_begin(const fs::path& folder) {
  std::error_code ignored;
  const bool is_free =
      !fs::exists(folder, ignored) || (fs::is_directory(folder) && holds_only_drafts(folder));
  if (is_at(folder)) return open(folder);
  if (!is_free) {
    throw Error("{} is not a campaign, and not an empty folder; choose another with -o",
                folder.string());
  }
  return Campaign(folder);
}

void Campaign::save(CampaignSettings settings) {
  const Json json{
      {"format", campaign_format}, {"targets", settings.targets}, {"flags", settings.flags}};
  write_file(folder_ / settings_name, json_text(json, 2) + "\n");
  settings_ = std::move(settings);
}

fs::path Campaign::shelf_folder(Shelf shelf) const {
  constexpr std::array names{"corpus", "cases", "suspects"};
  return folder_ / names.at(static_cast<std::size_t>(shelf));
}

fs::path Campaign::case_file(Shelf shelf, const std::string& id) const {
  return shelf_folder(shelf) / (id + ".cl");
}

std::string Campaign::put_case(Shelf shelf, const TestCase& test) const {
  std::string id = case_id(test);
  if (!fs::exists(case_file(shelf, id))) write_case(case_file(shelf, id), test);
  return id;
}

std::optional<TestCase> Campaign::get_case(Shelf shelf, const std::string& id) const {
  const fs::path file = case_file(shelf, id);
  if (!fs::exists(file)) {
    log::warning("{} is missing", file.string());
    return std::nullopt;
  }
  std::string damage = "its content no longer matches its name";
  try {
    if (TestCase test = read_case(file); case_id(test) == id) return test;
  } catch (const Error& error) {
    damage = error.what();
  }
  const fs::path aside = folder_ / "damaged";
  log::warning("{} is damaged, and is set aside in {}: {}", file.string(), aside.string(), damage);
  std::error_code read_only;
  fs::create_directory(aside, read_only);
  for (const fs::path& part : {file, side_file_of(file)}) {
    fs::rename(part, aside / part.filename(), read_only);
  }
  return std::nullopt;
}

std::vector<ShardFiles> shards_of(const Campaign& campaign) {
  std::vector<ShardFiles> shards;
  std::error_code none_yet;
  for (const auto& entry : fs::directory_iterator(campaign.shards_folder(), none_yet)) {
    if (entry.is_directory()) shards.push_back({entry.path()});
  }
  std::ranges::sort(shards, {}, &ShardFiles::folder);
  return shards;
}

}  // namespace clstress
