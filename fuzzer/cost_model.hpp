// What builds cost on a target, learnt as they run: how many cases to join, and how long to wait.
#pragma once

#include <cstddef>

#include "core/outcome.hpp"

namespace clstress {

// The size of a program: one for each case in it, and one for each usual kernel's worth of text.
double units_of(std::size_t cases, std::size_t bytes);

// What the cases of a batch are expected to be like.
struct CaseProfile {
  double units = 2;
  double failure_rate = 0.02;
};

class CostModel {
 public:
  // Of a program that built.
  void add_build(double units, const Outcome& outcome);
  // `pointed` is whether the failure pointed to one of its cases.
  void add_failed_batch(bool pointed);

  double seconds_for(double units) const;
  double restart_seconds() const { return has_been_warm_ ? first_build_seconds_ : 0; }
  // Long enough for nearly every build that ends.
  double timeout_for(double units, double full_timeout) const;
  // The size with the least expected cost for each case. Sometimes another size, to keep the
  // estimates current.
  std::size_t next_batch_size(std::size_t largest, const CaseProfile& profile);

 private:
  struct Line {
    double fixed = 0;
    double per_unit = 0;
  };

  Line fit() const;
  double cost_for_each(std::size_t size, const CaseProfile& profile) const;

  // Decaying sums for a least-squares line of seconds over units.
  double weight_ = 0, units_ = 0, seconds_ = 0, units_squared_ = 0, products_ = 0;
  double pointing_ = 0.5;
  double first_build_seconds_ = 0;  // A fresh worker's, beyond the usual.
  bool has_been_warm_ = false;
  std::size_t builds_ = 0;
  std::size_t batches_ = 0;
};

}  // namespace clstress
