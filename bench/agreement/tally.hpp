// Counts how the drivers' results compare with the reference executor's.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/outcome.hpp"
#include "generators/sweep/probe_program.hpp"
#include "reference/execute.hpp"

namespace clstress {

class Tally {
 public:
  // `outcomes` has one for each driver that ran the program, by the driver's name.
  void add(const generators::ProbeProgram& program, const reference::Execution& expected,
           const std::map<std::string, Outcome>& outcomes, std::uint64_t position);
  // A program that the executor or a driver did not finish.
  void add_failure(const std::string& who, const std::string& why, std::uint64_t position);
  void print() const;

 private:
  struct Votes {
    std::uint64_t all = 0;
    std::uint64_t majority = 0;  // With those of `all`.
    std::uint64_t half = 0;
    std::uint64_t minority = 0;

    void add(std::size_t drivers, std::size_t dissenting);
  };
  struct Disagreement {
    std::set<std::string> buffers;
    std::string example;
  };

  Votes probes_;
  Votes values_;
  std::uint64_t programs_ = 0;
  std::uint64_t uncompared_probes_ = 0;
  // By the operation, and the drivers that differ from the executor.
  std::map<std::pair<std::string, std::string>, Disagreement> disagreements_;
  std::map<std::pair<std::string, std::string>, std::vector<std::uint64_t>> failures_;
};

}  // namespace clstress
