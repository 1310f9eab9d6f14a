// The libFuzzer harness. An input is a batch of cases (batch.hpp), the custom mutator and
// cross-over apply our mutators, and the counters stand for the driver's sites.
#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clstress {

// A site, or the hash of a diagnostic or of a seed.
using Feature = std::uint64_t;

class FuzzTarget {
 public:
  virtual ~FuzzTarget() = default;

  // The next input to test, or nothing to end the process. `other` is empty but in a cross-over.
  virtual std::optional<std::string> mutate(std::string_view input, std::string_view other) = 0;
  // Runs the input, and returns the features for which it should be kept.
  virtual std::vector<Feature> test_one_input(std::string_view input) = 0;
  // Inputs that other processes have run and kept, since the last call.
  virtual std::vector<std::string> inputs_to_import() = 0;
  // Gets the exception that ended the loop, if one did, and returns the process's exit status.
  virtual int finish(std::exception_ptr cause) = 0;
};

// libFuzzer never returns, and a process can hold only one. Longer inputs are not tested.
[[noreturn]] void run_libfuzzer(FuzzTarget& target, std::uint32_t seed, std::size_t longest_input);

}  // namespace clstress
