// What a run leaves in its buffers and images, and what several runs agree on.
#pragma once

#include "reference/run.hpp"

namespace clstress::reference {

// Sorted by argument and offset. Of a large buffer it lists the start and the pages that were used.
std::vector<ExpectedValue> list_outputs(Run& run, std::size_t most_values);

class CommonOutputs {
 public:
  void add(std::vector<ExpectedValue> values, bool is_sample);
  // Runs can agree on a value by chance. So if they differ on one value that a line stores, none of
  // that line's values is compared, unless the runs cover all that a driver may choose.
  std::vector<ExpectedValue> take(bool is_complete);

 private:
  std::optional<std::vector<ExpectedValue>> values_;
  std::set<std::pair<std::uint32_t, std::uint32_t>> varying_;  // Arguments and lines.
  bool has_sample_ = false;
};

}  // namespace clstress::reference
