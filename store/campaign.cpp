#include "store/campaign.hpp"

#include <unistd.h>

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/log.hpp"
#include "core/spirv.hpp"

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
    CLSTRESS_READ_KEYS(targets, flags, id)
    return value;
  } catch (const std::exception& error) {
    throw Error("cannot open {}: {}", file.string(), json_error_text(error));
  }
}

// Another command may be writing its settings there just now.
bool holds_only_drafts(const fs::path& folder) {
  return std::ranges::all_of(list_folder(folder), [](const fs::path& entry) {
    const std::string name = entry.filename();
    return (name.starts_with('.') && name.ends_with(".tmp")) || name == "lost+found";
  });
}

// An unreadable folder would otherwise look empty.
void require_readable(const fs::path& path) {
  std::error_code ignored;
  const bool is_broken_link = fs::is_symlink(path, ignored) && !fs::exists(path, ignored);
  if (access(path.c_str(), fs::is_directory(path, ignored) ? R_OK | X_OK : R_OK) != 0 &&
      (errno != ENOENT || is_broken_link)) {
    throw Error("cannot read {}: {}", path.string(), errno_text());
  }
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
    require_readable(folder);
    throw Error("{} is not a campaign: {}; name a folder that fuzz or triage wrote",
                folder.string(),
                fs::exists(folder) ? "it has no campaign.json" : "there is no such folder");
  }
  Campaign campaign(folder);
  campaign.settings_ = read_settings(folder / settings_name);
  for (const fs::path& part : campaign.data_folders()) require_readable(part);
  for (const ShardFiles& shard : shards_of(campaign)) {
    require_readable(shard.folder);
    require_readable(shard.events());
  }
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
  Json json{{"format", campaign_format}, {"targets", settings.targets}, {"flags", settings.flags}};
  if (!settings.id.empty()) json["id"] = settings.id;
  replace_file(folder_ / settings_name, json_text(json, 2) + "\n");
  settings_ = std::move(settings);
}

fs::path Campaign::case_folder(CaseFolder which) const {
  constexpr std::array names{"corpus", "cases", "suspects"};
  return folder_ / names.at(static_cast<std::size_t>(which));
}

std::vector<fs::path> Campaign::data_folders() const {
  return {case_folder(CaseFolder::corpus), case_folder(CaseFolder::cases),
          case_folder(CaseFolder::suspects), shards_folder()};
}

fs::path Campaign::case_file(CaseFolder which, const std::string& id) const {
  const fs::path module = case_folder(which) / (id + ".spvasm");
  return fs::exists(module) ? module : case_folder(which) / (id + ".cl");
}

std::string Campaign::put_case(CaseFolder which, const TestCase& test) const {
  std::string id = case_id(test);
  if (!fs::exists(case_file(which, id)))
    store_case(case_folder(which) / source_file_name(id, test.source), test, Durability::power_cut);
  return id;
}

std::optional<TestCase> Campaign::get_case(CaseFolder which, const std::string& id) const {
  const fs::path file = case_file(which, id);
  if (!fs::exists(file)) {
    log::warning("{} is missing", file.string());
    return std::nullopt;
  }
  std::string damage;
  try {
    return read_stored_case(file);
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

void refuse_to_overwrite_campaign(const fs::path& output) {
  // A campaign's subfolder may be a link, so the path as it was written counts too.
  for (fs::path part : {resolved_path(output), fs::absolute(output).lexically_normal()}) {
    for (; part.has_relative_path(); part = part.parent_path()) {
      constexpr std::array own_names{settings_name, "corpus",   "cases",  "suspects",
                                     "shards",      "findings", "damaged"};
      if (std::ranges::count(own_names, part.filename()) != 0 &&
          Campaign::is_at(part.parent_path())) {
        throw Error("writing {} would change the campaign {}; give -o another name",
                    output.string(), part.parent_path().string());
      }
    }
  }
}

void store_case(const fs::path& kernel, const TestCase& test, Durability durability) {
  replace_file(side_file_of(kernel), side_file_text(test), durability);
  replace_file(kernel, test.source, durability);
}

TestCase read_stored_case(const fs::path& kernel) {
  TestCase test = read_case(kernel);
  if (case_id(test) != kernel.stem()) throw Error("its content no longer matches its name");
  return test;
}

std::vector<ShardFiles> shards_of(const Campaign& campaign) {
  std::vector<ShardFiles> shards;
  for (const fs::path& entry : list_folder(campaign.shards_folder())) {
    std::error_code unreadable;
    if (!fs::is_regular_file(entry, unreadable)) shards.push_back({entry});
  }
  return shards;
}

}  // namespace clstress
