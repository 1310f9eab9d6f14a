#include "store/known_file.hpp"

#include "core/json.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr int known_format = 1;

}  // namespace

#define CLSTRESS_KNOWN_KEYS \
  id, mark, url, title, kind, platform, build_id, signature, depth, limits, repro

// The source is a list of lines, so that a review can read it.
void to_json(Json& json, const KnownFinding& value) {
  CLSTRESS_WRITE_KEYS(CLSTRESS_KNOWN_KEYS)
  json["source"] = split(value.repro.source, '\n');
}

void from_json(const Json& json, KnownFinding& value) {
  CLSTRESS_READ_KEYS(CLSTRESS_KNOWN_KEYS)
  // Format 1 grouped what the oracles find more coarsely. With no build id, the signature is learnt
  // again from the reproducer.
  if (!json.contains("signature_fields") && is_from_oracle(value.signature.failure))
    value.build_id.clear();
  value.repro.source = join(json.at("source"), "\n") + "\n";
}

KnownFinding known_from(const Finding& finding) {
  KnownFinding known{finding.id,
                     finding.mark,
                     finding.url,
                     finding.title,
                     finding.kind,
                     finding.target.platform,
                     finding.target.build_id,
                     finding.signature,
                     finding.depth,
                     finding.limits,
                     finding.repro};
  known.repro.parent.clear();
  return known;
}

std::vector<KnownFinding> read_known_file(const fs::path& path) {
  const Json json = parse_json(read_file(path), path.string());
  try {
    if (json.at("format").get<int>() > known_format) {
      throw Error("a newer clstress wrote it; upgrade to read it");
    }
    return json.at("findings");
  } catch (const std::exception& error) {
    throw Error("{} is not a file of known findings: {}", path.string(), json_error_text(error));
  }
}

void write_known_file(const fs::path& path, std::vector<KnownFinding> known) {
  std::ranges::sort(known, {}, &KnownFinding::id);
  write_file(path, json_text({{"format", known_format}, {"findings", known}}, 2) + "\n");
}

}  // namespace clstress
