// The findings that a team has marked, in a file that it can commit. A signature changes with the
// driver's build, so each entry holds its reproducer, from which the new one can be learnt.
#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/finding.hpp"

namespace clstress {

constexpr const char* default_known_file = "clstress-known.json";

struct KnownFinding {
  std::string id;
  Mark mark = Mark::known;
  std::string url;
  std::string title;
  FindingKind kind = FindingKind::crash;
  std::string platform;  // Of the targets that it applies to.
  std::string build_id;
  Signature signature;
  Depth depth = Depth::binary;
  Limits limits;
  TestCase repro;
};

KnownFinding known_from(const Finding& finding);

std::vector<KnownFinding> read_known_file(const fs::path& path);
void write_known_file(const fs::path& path, std::vector<KnownFinding> known);

}  // namespace clstress
