// The findings that a team has marked, in a file that it can commit. A signature changes with the
// driver's build, so each entry holds a reproducer, which is run to learn the new signature.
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
  std::string back_end;  // Of its target; empty if the driver has only one.
  std::string build_id;
  Signature signature;
  Depth depth = Depth::binary;
  Limits limits;
  TestCase repro;
  bool reduced = false;
};

std::vector<KnownFinding> read_known_file(const fs::path& path);

// Writes each finding's entry, or removes it if the finding has no mark. The other entries, and any
// keys that people have added, stay as they are. The caller must hold a FileLock on the path.
void update_known_file(const fs::path& path, const std::vector<Finding>& findings);

}  // namespace clstress
