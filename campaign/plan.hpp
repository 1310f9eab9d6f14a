// What one fuzz or triage command is to do.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "fuzzer/settings.hpp"
#include "triage/steps.hpp"
#include "triage/time_budget.hpp"

namespace clstress {

struct InputFile {
  fs::path path;
  std::uint64_t bytes = 0;
  bool is_captured = false;  // A launch of an application.
};

// Which of a command's engines one is.
struct EngineIndex {
  std::size_t target = 0;  // In the plan.
  std::size_t index = 0;   // Among the engines of that target.
  std::size_t count = 1;
};

struct Plan {
  std::vector<PlannedTarget> targets;
  Limits limits;
  Oracles oracles;
  unsigned jobs = 1;
  TimeSpan time;
  std::uint64_t runs = UINT64_MAX;

  // For triage: the files to run in place of mutants, and how to read one.
  std::vector<InputFile> files;
  std::function<TestCase(const fs::path&)> read;

  FuzzSettings fuzz;
  TriageSettings triage;

  Conditions conditions(Depth depth) const {
    Conditions made{
        .depth = depth, .limits = limits, .deadline = time.deadline, .oracles = oracles};
    for (const PlannedTarget& peer : targets) made.peers.push_back(peer.target);
    return made;
  }
};

}  // namespace clstress
