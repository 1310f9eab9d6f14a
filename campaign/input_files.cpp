#include "campaign/input_files.hpp"

#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress {

TestCase with_own_folder(TestCase test, const fs::path& file) {
  if (contains(test.source, "include") && contains(test.source, "#")) {
    test.options +=
        (test.options.empty() ? "" : " ") + option_line({"-I", fs::absolute(file).parent_path()});
  }
  return test;
}

InputFiles::InputFiles(Station& station)
    : station_(station), classifier_(station.target), next_(station.seat.index) {}

bool InputFiles::run_next() {
  if (next_ >= station_.plan.files.size()) {
    classifier_.retire();
    return false;
  }
  run(station_.plan.files[next_].path);
  next_ += station_.seat.count;
  return true;
}

void InputFiles::run(const fs::path& file) {
  const Spending spending(station_, "building");
  const TestCase test = with_own_folder(station_.plan.read(file), file);
  const Depth depth = test.depth.value_or(Depth::binary);
  const Conditions conditions = station_.conditions(depth);
  const std::string id =
      hex_hash_of(fmt::format("{} {} {}", case_id(test), name_of(depth), station_.target.build_id));
  const auto checked = station_.state().checked.find(id);
  const bool is_new = checked == station_.state().checked.end();
  if (!is_new && checked->second.contains(file)) return;

  station_.shard.set_in_flight({{test}});
  Outcome outcome = classifier_.classify(test, conditions);
  history_.add(test, outcome);
  if (outcome.kind && outcome.warm) {
    if (Outcome alone = classifier_.classify_fresh(test, conditions); alone.kind) outcome = alone;
  }
  if (is_new) ++station_.tally().verdicts.at(static_cast<std::size_t>(outcome.verdict));
  if (outcome.kind) {
    ++station_.shard.status.hits[outcome.signature];
    station_.suspect(test, outcome, depth, classifier_.parser().check(test).conforms(),
                     history_.prelude());
    const auto sighting = station_.sightings.find(case_id(test));
    if (!outcome.warm && sighting != station_.sightings.end()) sighting->second.fresh = outcome;
  }
  station_.append(Checked{id, file, outcome.kind ? outcome.signature : Signature{}});
}

}  // namespace clstress
