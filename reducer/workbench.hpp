// Holds the smallest case so far: makes candidates from it, takes those that still fail, and goes
// back when a confirmation shows that it took one too many.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "language/parsed_case.hpp"
#include "reducer/passes/pass.hpp"
#include "reducer/state.hpp"

namespace clstress::reduction {

struct Candidate {
  ParsedCase plain;
  Dress dress;
  TestCase test;
  std::uint64_t id = 0;
};

class Workbench {
 public:
  Workbench(const ReduceSettings& settings, std::shared_ptr<ReductionState> state);

  const ReduceSettings& settings() const { return settings_; }
  ReductionState& state() { return *state_; }
  Judge& judge() { return judge_; }
  Parser& parser() { return parser_; }
  const ParsedCase& current() const { return current_; }
  Dress dress() const { return state_->trail.back().dress; }
  bool is_hang() const { return is_runaway(state_->method.failure); }
  // The smallest that is known to fail under the user's conditions.
  Reduction best() const;

  ParsedCase parse(TestCase test);
  // Without the declarations that nothing uses, but for those that current() does not use either:
  // the failure may need them.
  ParsedCase swept(ParsedCase edited);
  // Whether it is as sound as current().
  bool is_sound(const ParsedCase& edited, Dress dress) const;
  // Nothing if it is not, or is known not to fail.
  std::optional<Candidate> candidate(ParsedCase edited, Dress dress);

  // Tests them all at once, and takes the first that fails. What the later ones did is forgotten,
  // so that the result does not depend on how many there are.
  std::optional<std::size_t> take_first(std::span<const Candidate> candidates,
                                        std::string_view pass);
  // True also when it is current() already.
  bool take(ParsedCase edited, Dress dress, std::string_view pass);
  bool take_if_lasting(const Candidate& candidate, std::string_view pass);

  // False when current() did not stand the test, and an earlier case has taken its place.
  bool confirm(Proof proof);

 private:
  void advance(const Candidate& candidate, Outcome outcome, Proof proof);
  bool prove(Milestone& milestone, Proof proof);
  void go_back(Proof proof);
  void report(std::string_view pass) const;
  void publish() const;

  const ReduceSettings& settings_;
  std::shared_ptr<ReductionState> state_;
  Judge judge_;
  Parser parser_;
  ParsedCase current_;
};

}  // namespace clstress::reduction
