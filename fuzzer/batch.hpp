// A batch is a list of cases that can be built as one program. It is libFuzzer's input.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "language/parsed_case.hpp"

namespace clstress {

struct Candidate {
  ParsedCase parsed_case;
  std::optional<std::size_t> parent;  // In the schedule; none for a seed.
  double mutating_seconds = 0;
  bool is_defined = false;  // It has been proved so, and its body may run.

  // The joining key; empty for a case that must be built alone.
  std::string key() const;
};

using Batch = std::span<const Candidate>;

// For each case, its side file as one line of JSON that also has the source's length, and then the
// exact bytes of the source.
std::string encode_batch(std::span<const TestCase> cases);
// Empty for the inputs that libFuzzer makes up when it has no corpus.
std::vector<TestCase> decode_batch(std::string_view input);

}  // namespace clstress
