// The failing cases that wait for confirmation. The queue is in the campaign's log, so it outlives
// the process, and other shards take over the suspects of one that has ended.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "store/shard_state.hpp"
#include "triage/confirm.hpp"

namespace clstress {

// Whether each run of such a failure lasts until the time or memory limit.
bool runs_to_the_limit(FindingKind kind, const Signature& signature);

// The reduced miscompilation whose constructs are all in this wrong result, and so probably causes
// it too. Null if there is none.
const Finding* probable_cause(ShardState& state, const Signature& signature);

// A wrong result in a kernel with too many constructs to say which bug it is.
bool is_large_wrong_result(const Signature& signature);

struct FailingCase {
  TestCase test;
  Outcome outcome;  // It has a kind.
  Depth depth = Depth::binary;
  bool valid = false;
  std::vector<TestCase> prelude;  // What the worker had built before.
  bool is_input = false;          // A user's file, which ran under the full limits.
};

class SuspectQueue {
 public:
  explicit SuspectQueue(ShardState& state) : state_(state) {}

  // Counts a hit, and saves the case unless its signature has enough samples. Returns whether the
  // campaign had seen the failure before.
  bool report(FailingCase failure);
  // The same, without counting a hit.
  void add(FailingCase failure);

  // Those that are this shard's to confirm, the ones with the fewest constructs first.
  std::vector<Suspected> waiting();
  // What is known of how it failed. Only the shard that saw it knows the prelude.
  ObservedFailure observation_of(const Suspected& suspect) const;
  void remove(const Suspected& suspect, bool confirmed);

 private:
  bool wants_sample(const FailingCase& failure);

  ShardState& state_;
  std::map<std::string, ObservedFailure> observations_;  // By case id.
};

}  // namespace clstress
