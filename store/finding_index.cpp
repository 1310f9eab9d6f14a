#include "store/finding_index.hpp"

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "signatures/title.hpp"

namespace clstress {
namespace {

// A total order, so that the best record does not depend on which was read first.
auto score_of(const Recorded& record) {
  const Finding& finding = record.finding;
  return std::tie(finding.valid, finding.reduced, record.revision, finding.explained, record.repro,
                  finding.found_at);
}

// A driver may run one compiler when it is asked for the binary and at launch, and drivers that
// share a compiler run it at different stages. So the stage is dropped, if frames or the driver's
// own message identify the bug without it.
Signature without_stage(Signature signature) {
  constexpr std::array with_message{Failure::error, Failure::crash, Failure::rejects_valid,
                                    Failure::accepts_invalid};
  if (!signature.frames.empty() ||
      (!signature.message.empty() && std::ranges::count(with_message, signature.failure) != 0)) {
    signature.stage.reset();
  }
  return signature;
}

// The part of a signature that can relate findings of two targets. Offsets mean nothing in another
// driver, and a runaway's frame is too coarse.
Signature shared_part(const Signature& signature) {
  const Signature part = without_stage(signature);
  return part.stage || part.has_offsets() || part.failure == Failure::runaway ? Signature{} : part;
}

}  // namespace

std::string finding_id(const std::string& target, const Signature& signature) {
  return hex_hash_of(target + "\n" + signature_text(signature)).substr(0, 10);
}

bool is_inaccuracy(const Finding& finding) {
  return finding.outcome.mismatch && finding.outcome.mismatch->is_inaccuracy;
}

void rank(std::vector<Finding>& findings) {
  std::ranges::sort(findings, {}, [](const Finding& finding) {
    const double rate = finding.runs != 0 ? 1.0 * finding.failed / finding.runs : 0;
    // A wrong answer is the most severe; the other kinds are declared in order.
    const int kind =
        finding.kind == FindingKind::wrong_result ? -1 : static_cast<int>(finding.kind);
    return std::make_tuple(finding.mark != Mark::none, is_inaccuracy(finding), !finding.valid, kind,
                           -rate, finding.found_at, finding.id);
  });
}

void FindingIndex::add(Recorded record) {
  is_stale_ = true;
  replace_title_with_offset(record.finding);
  const Finding& finding = record.finding;
  History& history = histories_[finding.id];
  history.found_at = history.best ? std::min(history.found_at, finding.found_at) : finding.found_at;
  history.signatures.insert(finding.signature);
  history.builds.insert(finding.target.build_id);
  history.repros.insert(record.repro);
  if (history.best && score_of(record) <= score_of(*history.best)) return;
  history.best = std::move(record);
  history.has_cases = false;
}

void FindingIndex::add(const Linked& link) {
  is_stale_ = true;
  History& history = histories_[link.finding];
  if (!link.signature.empty()) history.signatures.insert(link.signature);
  history.builds.insert(link.build_id);
}

void FindingIndex::add(const std::string& target, const Marked& mark) {
  is_stale_ = true;
  Marked& held = marks_[{target, mark.signature}];
  if (mark.at >= held.at) held = mark;
}

void FindingIndex::add(const Compared& comparison) {
  is_stale_ = true;
  Compared& held = histories_[comparison.finding].comparison;
  if (comparison.at >= held.at) held = comparison;
}

const Marked* FindingIndex::mark_of(const std::string& target, const Signature& signature) const {
  const auto found = marks_.find({target, signature});
  return found != marks_.end() ? &found->second : nullptr;
}

// When one of its two cases is lost, the other is used in its place.
bool FindingIndex::load_cases(History& history) const {
  if (!history.best || history.has_cases) return history.has_cases;
  Recorded& record = *history.best;
  const auto repro = campaign_.get_case(CaseFolder::cases, record.repro);
  const auto original = record.original == record.repro
                            ? repro
                            : campaign_.get_case(CaseFolder::cases, record.original);
  if (!repro && !original) {
    history.best.reset();
    return false;
  }
  if (!repro) {
    record.finding.repro = record.finding.original;
    record.finding.reduced = record.finding.explained = false;
  }
  if (!original) record.finding.original = record.finding.repro;
  record.finding.repro.source = (repro ? repro : original)->source;
  record.finding.original.source = (original ? original : repro)->source;
  for (const std::string& id : record.prelude) {
    if (auto earlier = campaign_.get_case(CaseFolder::cases, id))
      record.finding.prelude.push_back(*earlier);
  }
  return history.has_cases = true;
}

// Findings of one target are one bug when they share a reproducer, or have signatures that differ
// only in the stage.
std::vector<std::vector<const FindingIndex::History*>> FindingIndex::groups() {
  std::vector<const History*> loaded;
  std::vector<std::size_t> leaders;
  const auto leader_of = [&](std::size_t index) {
    while (leaders[index] != index) index = leaders[index] = leaders[leaders[index]];
    return index;
  };
  using MergeKey = std::variant<std::string, Signature>;  // A reproducer's id, or a signature.
  std::map<std::pair<std::string, MergeKey>, std::size_t> first_with;
  for (auto& [id, history] : histories_) {
    if (!load_cases(history)) continue;
    const std::size_t index = loaded.size();
    loaded.push_back(&history);
    leaders.push_back(index);
    std::set<MergeKey> keys(history.repros.begin(), history.repros.end());
    for (const Signature& signature : history.signatures) keys.insert(without_stage(signature));
    for (const MergeKey& key : keys) {
      const auto first = first_with.try_emplace({history.best->finding.target.name, key}, index);
      leaders[leader_of(index)] = leader_of(first.first->second);
    }
  }
  std::vector<std::vector<const History*>> made(loaded.size());
  for (std::size_t i = 0; i < loaded.size(); ++i) made[leader_of(i)].push_back(loaded[i]);
  std::erase_if(made, [](const auto& group) { return group.empty(); });
  return made;
}

IndexedFinding FindingIndex::joined(std::vector<const History*> group) const {
  std::ranges::sort(group, {},
                    [](const History* h) { return std::tie(h->found_at, h->best->finding.id); });
  const History* best =
      std::ranges::max(group, {}, [](const History* h) { return score_of(*h->best); });
  IndexedFinding indexed{best->best->finding, best->best->revision, best->best->reductions};
  Finding& finding = indexed.finding;
  finding.id = group.front()->best->finding.id;
  finding.found_at = group.front()->found_at;
  finding.dir = campaign_.finding_folder(finding.id);
  finding.aliases.clear();
  finding.related.clear();
  Compared comparison;
  for (const History* history : group) {
    if (history != group.front()) finding.aliases.push_back(history->best->finding.id);
    indexed.signatures.insert(history->signatures.begin(), history->signatures.end());
    indexed.builds.insert(history->builds.begin(), history->builds.end());
    if (history->comparison.at > comparison.at) comparison = history->comparison;
  }
  finding.novelty = comparison.novelty;
  indexed.baseline = comparison.baseline;
  Marked latest;
  for (const Signature& signature : indexed.signatures) {
    const Marked* mark = mark_of(finding.target.name, signature);
    if (mark != nullptr && mark->at > latest.at) latest = *mark;
  }
  finding.mark = latest.mark;
  finding.url = latest.url;
  return indexed;
}

// Across targets: the same assertion or named frames, or one's reproducer gives the other's
// failure.
void FindingIndex::relate() {
  std::map<Signature, std::vector<std::size_t>> by_shared_part;
  std::vector<std::set<std::string>> related(findings_.size());
  const auto link = [&](std::size_t a, std::size_t b) {
    if (findings_[a].finding.target.name == findings_[b].finding.target.name) return;
    related[a].insert(findings_[b].finding.id);
    related[b].insert(findings_[a].finding.id);
  };
  for (std::size_t i = 0; i < findings_.size(); ++i) {
    if (const Signature part = shared_part(findings_[i].finding.signature); !part.empty()) {
      for (const std::size_t other : by_shared_part[part]) link(i, other);
      by_shared_part[part].push_back(i);
    }
    for (const Comparison& other : findings_[i].finding.other_targets) {
      const auto found = by_signature_.find({other.target, other.signature});
      if (found != by_signature_.end()) link(i, found->second);
    }
  }
  for (std::size_t i = 0; i < findings_.size(); ++i) {
    findings_[i].finding.related.assign(related[i].begin(), related[i].end());
  }
}

const std::vector<IndexedFinding>& FindingIndex::all() {
  if (!std::exchange(is_stale_, false)) return findings_;
  findings_.clear();
  by_signature_.clear();
  for (auto& group : groups()) {
    const IndexedFinding& indexed = findings_.emplace_back(joined(std::move(group)));
    for (const Signature& signature : indexed.signatures) {
      by_signature_[{indexed.finding.target.name, signature}] = findings_.size() - 1;
    }
  }
  relate();
  return findings_;
}

const IndexedFinding* FindingIndex::find(const std::string& target, const Signature& signature) {
  const std::vector<IndexedFinding>& findings = all();
  const auto found = by_signature_.find({target, signature});
  return found != by_signature_.end() ? &findings[found->second] : nullptr;
}

}  // namespace clstress
