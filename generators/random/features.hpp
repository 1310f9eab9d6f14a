// Swarm testing: each program leaves out a random half of the features, so that the others are
// dense in it and no feature always masks another.
#pragma once

#include <bitset>
#include <cstdint>
#include <string>

#include "core/dialect.hpp"
#include "core/random.hpp"
#include "generators/avoid_list.hpp"

namespace clstress::generators {

enum class Feature : std::uint8_t {
  floats,
  vectors,
  other_integers,  // Of 8, 16 and 64 bits.
  builtins,
  division,
  repeated_expressions,
  private_arrays,
  pointers,
  structs,
  unions,
  helpers,
  branches,
  loops,
  array_loops,
  switches,
  gotos,
  loop_exits,
  returns,
  dead_branches,
  barriers,
  conditional_barriers,
  local_memory,
  global_exchange,
  leader,
  atomics,
  work_group_functions,
  sub_group_functions,
  printing,
  dimensions,
  count,
};

class Features {
 public:
  // Also leaves out one construct of each entry of `avoid`.
  Features(Random& random, const Dialect& dialect, const AvoidList& avoid);

  bool has(Feature feature) const { return chosen_[static_cast<std::size_t>(feature)]; }
  // For a built-in, an operator or another name that constructs_in() gives.
  bool allows(const std::string& construct) const { return !banned_.contains(construct); }
  int version() const { return version_; }

 private:
  void ban_one_of(const std::vector<std::string>& constructs, Random& random);
  void keep_only_if(Feature feature, bool condition);

  std::bitset<static_cast<std::size_t>(Feature::count)> chosen_;
  NameSet banned_;
  int version_;
};

// Whether the entry has nothing but "barrier", "if" and "loop", which most programs have.
bool is_general(const std::vector<std::string>& constructs);

}  // namespace clstress::generators
