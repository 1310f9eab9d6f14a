// Which parents and mutators to spend time on: those that lately paid most for each CPU-second,
// and not those that keep running into a failure that is already known.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "mutators/mutator.hpp"
#include "store/events.hpp"

namespace clstress {

// What one mutant brought and cost.
struct Yield {
  double worth = 0;
  double sites = 0;
  double seconds = 0;
  double known_failures = 0;
  double hangs = 0;
};

class Schedule {
 public:
  explicit Schedule(std::vector<Mutator> mutators);

  void add_parent(const Admitted& entry);
  // For one that can no longer be read, or that gives no new mutants.
  void discourage(std::size_t parent, double factor);
  std::size_t parent_count() const { return parents_.size(); }
  const std::string& id_of(std::size_t parent) const { return parents_[parent].id; }

  // Among those with this joining key, if one is given.
  std::optional<std::size_t> pick_parent(Random& random, const std::string* key = nullptr) const;
  // With today's weights. Those that make mistakes stand apart, as a mistake ends a stack.
  std::vector<Mutator> pick_mutators(Random& random, bool may_be_invalid) const;

  // How many mutations to stack.
  unsigned pick_depth(Random& random) const;

  // How unusual it is for a case to reach this many new sites just now; 1 is usual.
  double worth_of(double sites) const;
  void add_gain(double sites);
  void add_depth_yield(unsigned depth, const Yield& yield);
  void add_yield(std::size_t parent, const std::vector<MutationStep>& steps, const Yield& yield);

  // While hangs are over their share of the time, what has caused them is a last resort.
  void avoid_hangs(bool avoid) { avoids_hangs_ = avoid; }

 private:
  struct Arm {
    double cases = 0;
    Yield total;

    void add(const Yield& yield, double share);
    void fade(double factor);
  };
  struct Parent {
    std::string id;
    std::string key;
    bool seed = false;
    double promise = 1;
    double size_cost = 1;
    double favour = 1;
    Arm arm;
  };

  double weight_of(const Parent& parent) const;
  double weight_of(const Mutator& mutator) const;
  double rate_of(const Arm& arm, double promise, double size_cost) const;

  std::vector<Mutator> mutators_;
  std::map<std::string, Arm, std::less<>> arms_;
  std::vector<Parent> parents_;
  std::map<unsigned, Arm> depths_{{1, {}}, {2, {}}, {4, {}}, {7, {}}, {12, {}}};
  Arm overall_;
  double usual_gain_ = 0;
  std::size_t gains_ = 0;
  bool avoids_hangs_ = false;
};

}  // namespace clstress
