// --known, the file of marked findings.
#pragma once

#include "cli/command.hpp"
#include "core/log.hpp"
#include "store/known_file.hpp"
#include "store/trust.hpp"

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

  // An entry's reproducer gets run, so one whose build options are not trusted is left out.
  std::vector<KnownFinding> read() const {
    if (named.empty() && !fs::exists(path())) return {};
    std::vector<KnownFinding> known;
    for (KnownFinding& entry : read_known_file(path())) {
      try {
        refuse_untrusted_options(entry.repro.options, path().string() + ", finding " + entry.id);
        known.push_back(std::move(entry));
      } catch (const Error& error) {
        log::warning("{}", error.what());
      }
    }
    return known;
  }
};

}  // namespace clstress::cli
