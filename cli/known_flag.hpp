// --known, the file of marked findings.
#pragma once

#include "cli/command.hpp"
#include "store/known_file.hpp"

namespace clstress::cli {

struct KnownFlag {
  fs::path named;

  Flag flag() {
    return path_flag(
        "--known", "FILE",
        fmt::format("Findings marked known, filed or ignored (default: ./{}, if it exists)",
                    default_known_file),
        named);
  }

  fs::path path() const { return named.empty() ? default_known_file : named; }

  std::vector<KnownFinding> read() const {
    return named.empty() && !fs::exists(path()) ? std::vector<KnownFinding>()
                                                : read_known_file(path());
  }
};

}  // namespace clstress::cli
