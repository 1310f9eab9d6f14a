// What one fuzz or triage command is to do.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/clock.hpp"
#include "mutators/mutant.hpp"
#include "oracles/oracle.hpp"
#include "store/known_file.hpp"

namespace clstress {

struct PlannedTarget {
  Target target;
  Depth depth = Depth::binary;
  // Those that it supports.
  std::vector<ParsedCase> seeds;
  std::vector<Mutator> mutators;
};

struct InputFile {
  fs::path path;
  std::uint64_t bytes = 0;
};

struct Plan {
  std::vector<PlannedTarget> targets;
  Limits limits;
  Oracles oracles;
  unsigned jobs = 1;
  double started = steady_now();
  double deadline = never;
  std::uint64_t runs = UINT64_MAX;

  // For triage: the files to run in place of mutants, and how to read one.
  std::vector<InputFile> files;
  std::function<TestCase(const fs::path&)> read;

  std::uint64_t random_seed = 0;
  std::uint64_t earlier_runs = 0;  // Of the campaign, before this command.
  bool coverage = true;
  bool guarded = true;  // Whether launches leave out the kernels' bodies.
  unsigned largest_batch = 16;
  fs::path record_folder;  // If not empty, every case and program is written there.

  bool reduce = true;
  bool keep_names = false;
  std::vector<KnownFinding> known;
  std::optional<Target> baseline;

  // In the last part of the time, findings come before new cases.
  bool is_ending() const { return deadline - steady_now() < 0.15 * (deadline - started); }
};

}  // namespace clstress
