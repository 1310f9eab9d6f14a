#include "store/known_file.hpp"

#include "core/json.hpp"
#include "core/release.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr int known_format = 1;

}  // namespace

#define CLSTRESS_KNOWN_KEYS \
  id, mark, url, title, kind, platform, back_end, build_id, signature, depth, limits, repro, reduced

// The source is a list of lines, so that it is readable in a diff.
void to_json(Json& json, const KnownFinding& value) {
  CLSTRESS_WRITE_KEYS(CLSTRESS_KNOWN_KEYS)
  json["source"] = split(value.repro.source, '\n');
}

void from_json(const Json& json, KnownFinding& value) {
  CLSTRESS_READ_KEYS(CLSTRESS_KNOWN_KEYS)
  value.repro.source = join(json.at("source"), "\n") + "\n";
}

namespace {

KnownFinding known_from(const Finding& finding) {
  KnownFinding known{.id = finding.id,
                     .mark = finding.mark,
                     .url = finding.url,
                     .title = finding.title,
                     .kind = finding.kind,
                     .platform = finding.target.platform,
                     .back_end = release_of(finding.target).back_end,
                     .build_id = finding.target.build_id,
                     .signature = finding.signature,
                     .depth = finding.depth,
                     .limits = finding.limits,
                     .repro = finding.repro,
                     .reduced = finding.reduced};
  known.repro.parent.clear();
  return known;
}

std::vector<KnownFinding> known_findings_in(const Json& json, const fs::path& path) {
  std::string place;
  try {
    if (!json.contains("format") || !json.contains("findings") || !json["findings"].is_array()) {
      throw Error(R"(it must hold an object with a "format" and a list of "findings")");
    }
    if (json["format"].get<int>() > known_format) {
      throw Error("a newer clstress wrote it; upgrade to read it");
    }
    std::vector<KnownFinding> known;
    for (const Json& entry : json["findings"]) {
      place = fmt::format("finding {}: ", known.size() + 1);
      for (const char* key : {"id", "platform", "signature", "source"}) {
        if (!entry.contains(key)) throw Error("it has no \"{}\"", key);
      }
      known.push_back(entry.get<KnownFinding>());
    }
    return known;
  } catch (const std::exception& error) {
    throw Error("{} is not a file of known findings: {}{}", path.string(), place,
                json_error_text(error));
  }
}

}  // namespace

std::vector<KnownFinding> read_known_file(const fs::path& path) {
  return known_findings_in(parse_json(read_file(path), path.string()), path);
}

void update_known_file(const fs::path& path, const std::vector<Finding>& findings) {
  Json json{{"format", known_format}, {"findings", Json::array()}};
  if (fs::exists(path)) json = parse_json(read_file(path), path.string());
  known_findings_in(json, path);
  auto& entries = json["findings"].get_ref<Json::array_t&>();
  const auto id_of = [](const Json& entry) { return entry["id"].get<std::string>(); };
  for (const Finding& finding : findings) {
    const auto is_its_entry = [&](const Json& entry) {
      return id_of(entry) == finding.id || std::ranges::count(finding.aliases, id_of(entry)) != 0;
    };
    const auto old = std::ranges::find_if(entries, is_its_entry);
    Json updated = old != entries.end() ? *old : Json::object();
    updated.update(Json(known_from(finding)));
    std::erase_if(entries, is_its_entry);
    if (finding.mark != Mark::none) entries.push_back(std::move(updated));
  }
  std::ranges::stable_sort(entries, {}, id_of);
  replace_file(resolved_path(path), json_text(json, 2) + "\n");
}

}  // namespace clstress
