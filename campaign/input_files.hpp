// Runs an engine's share of the files given to triage.
#pragma once

#include <cstddef>
#include <vector>

#include "fuzzer/history.hpp"
#include "fuzzer/station.hpp"

namespace clstress {

// For a case that is going to be kept elsewhere, away from the files that it includes.
TestCase with_own_folder(TestCase test, const fs::path& file);

class InputFiles {
 public:
  explicit InputFiles(Station& station);

  // False when none is left.
  bool run_next();

 private:
  void run(const fs::path& file);

  Station& station_;
  Classifier classifier_;
  std::size_t next_;
  History history_;
};

}  // namespace clstress
