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
  double seconds = 0;
  double known_failures = 0;
  double hangs = 0;
};

class Schedule {
 public:
  explicit Schedule(std::vector<Mutator> mutators);

  void add_parent(const CorpusEntry& entry);
  // For one that can no longer be read, or that gives no new mutants.
  void discourage(std::size_t parent, double factor);
  std::size_t parent_count() const { return parents_.size(); }
  const std::string& id_of(std::size_t parent) const { return parents_[parent].id; }

  // Among those with this joining key, if one is given.
  std::optional<std::size_t> pick_parent(Random& random, const std::string* key = nullptr) const;
  // Those that make mistakes, or the others, with today's weights.
  std::vector<Mutator> mutators(bool mistakes) const;

  // How well cases with the route and options of this joining key pay just now; 1 is usual.
  double favour_of(const std::string& key);

  // How unusual it is for a case to reach this many new sites just now; 1 is usual.
  double worth_of(double sites) const;
  void add_gain(double sites);
  void add_yield(std::size_t parent, const TestCase& mutant, const Yield& yield);

  // While hangs are over their share of the time, what has caused them is a last resort.
  void avoid_hangs(bool avoid) { avoids_hangs_ = avoid; }

 private:
  struct Arm {
    double uses = 0;
    double cases = 0;  // A case is shared among its mutators.
    Yield total;

    void add(const Yield& yield, double share, double blame);
    void fade(double factor);
    double failure_rate() const;
  };
  struct Parent {
    std::string id;
    std::string key;
    bool seed = false;
    double promise = 1;
    double size_cost = 1;
    double favour = 1;
    std::vector<Arm*> traits;
    Arm arm;
  };

  std::vector<Arm*> traits_of(const std::string& key);
  double rate_of(const std::vector<Arm*>& traits) const;
  double weight_of(const Parent& parent) const;
  double weight_of(const Mutator& mutator) const;
  double caution_about(const Arm& arm) const;

  std::vector<Mutator> mutators_;
  std::map<std::string, Arm, std::less<>> arms_;
  // By route and build option. One that opens another part of the compiler, as -g does, favours
  // every parent that has it.
  std::map<std::string, Arm, std::less<>> traits_;
  std::vector<Parent> parents_;
  Arm all_valid_;
  Arm all_mistakes_;
  double usual_gain_ = 0;
  std::size_t gains_ = 0;
  bool avoids_hangs_ = false;
};

}  // namespace clstress
