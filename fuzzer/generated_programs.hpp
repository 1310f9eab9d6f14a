// Runs the programs of the generators: first the sweep of the built-ins, and then more of the
// sweep, random programs and argument echoes in turn. Each is launched and compared.
#pragma once

#include <array>
#include <deque>
#include <map>

#include "fuzzer/executor.hpp"
#include "generators/echo_kernels.hpp"
#include "generators/generator.hpp"

namespace clstress {

// The constructs that trigger the target's known miscompilations.
generators::AvoidList avoid_list_of(std::span<const IndexedFinding* const> findings);

class GeneratedPrograms {
 public:
  GeneratedPrograms(ShardState& state, SuspectQueue& suspects, BatchExecutor& executor,
                    Random& random, const Oracles& oracles);

  // Runs one program, unless these have had their share of `search_seconds`. Says whether it did.
  bool run_if_due(double search_seconds);

 private:
  enum Source { sweep, random_programs, echoes };

  // A program of the sweep, or a part of one that has failed.
  struct Part {
    generators::ProbeProgram program;
    // The failure that it was split from. It is queued if none of its parts fails, and is emptied
    // as soon as one does.
    std::shared_ptr<std::optional<FailingCase>> whole;
  };

  std::string sweep_id(std::uint64_t position) const;
  std::uint64_t next_position();
  generators::AvoidList avoid_list();
  bool run_sweep();
  void run_part(const Part& part);
  TestCase random_program();
  bool was_lost(const TestCase& test) const;
  Trial run(const TestCase& test);
  void run_whole(const TestCase& test);

  ShardState& state_;
  SuspectQueue& suspects_;
  BatchExecutor& executor_;
  Random& random_;
  std::optional<generators::Generator> generator_;
  std::optional<generators::EchoKernels> echoes_;
  std::vector<Mutator> equivalent_mutators_;
  double first_pass_seconds_ = 0;
  std::array<double, 3> seconds_{};  // By source, after the first pass.

  std::uint64_t first_open_ = 0;  // Every position before this has been run by some shard.
  std::uint64_t position_ = 0;    // The one that `parts_` are of.
  std::deque<Part> parts_;
  std::map<std::string, unsigned> failures_by_probe_;
};

}  // namespace clstress
