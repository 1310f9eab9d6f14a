#include "triage/marks.hpp"

#include "core/release.hpp"
#include "triage/replay.hpp"

namespace clstress {
namespace {

std::set<Signature> signatures_here(const KnownFinding& entry, Classifier& classifier,
                                    double deadline) {
  std::set<Signature> signatures{entry.signature};
  // An oracle's signature can change with clstress, so it is learnt from the reproducer.
  const bool is_own_back_end =
      entry.back_end.empty() || entry.back_end == release_of(classifier.target()).back_end;
  if (entry.build_id == classifier.target().build_id && is_own_back_end &&
      !is_from_oracle(entry.signature.failure))
    return signatures;
  const Finding finding{.kind = entry.kind,
                        .target = {.build_id = entry.build_id},
                        .depth = entry.depth,
                        .limits = entry.limits,
                        .signature = entry.signature,
                        .repro = entry.repro};
  const Replay again = replay(finding, classifier, deadline);
  // Under another build, the old offsets may stand for other code. Another back end may not have
  // the bug.
  if (entry.signature.has_offsets() || !is_own_back_end) signatures.clear();
  if (again.standing == Standing::remains) signatures.insert(again.outcome.signature);
  return signatures;
}

}  // namespace

std::vector<Marked> marks_for(std::span<const KnownFinding> known, Classifier& classifier,
                              double deadline) {
  std::vector<Marked> marks;
  for (const KnownFinding& entry : known) {
    if (entry.platform != classifier.target().platform) continue;
    const Evidence evidence = evidence_of_case({}, *classifier.parser().parse(entry.repro));
    for (const Signature& signature : signatures_here(entry, classifier, deadline)) {
      marks.push_back({.signature = signature,
                       .mark = entry.mark,
                       .url = entry.url,
                       .at = unix_now(),
                       .features = evidence.features,
                       .reduced = entry.reduced,
                       .forbidden = evidence.forbidden});
    }
  }
  return marks;
}

Mark mark_of(std::span<const Marked> marks, const Signature& signature, const Program& program) {
  const Evidence failure = evidence_of_case(signature, program);
  const auto covering = std::ranges::find_if(marks, [&](const Marked& mark) {
    return merge_key(mark.signature) == merge_key(signature) &&
           is_same(relation_of(failure, mark.evidence()));
  });
  return covering != marks.end() ? covering->mark : Mark::none;
}

void apply_marks(ShardState& state, std::span<const KnownFinding> known, double deadline) {
  Classifier classifier(state.target());
  for (const Marked& mark : marks_for(known, classifier, deadline)) {
    if (!state.index().has_mark(state.target().name, mark)) state.append(mark);
  }
}

}  // namespace clstress
