// Adaptive group testing. A chunk that keeps the failure doubles the next; one that loses it is
// halved down to the opportunity to blame. So k needed parts among n cost about k log(n / k) tests.
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/text.hpp"
#include "reducer/passes/editing.hpp"
#include "reducer/passes/repetition.hpp"
#include "reducer/passes/standards.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

struct Offer {
  passes::Opportunity change;
  std::string_view pass;
  std::uint64_t key = 0;  // The same after edits elsewhere in the file.
};
using Chunk = std::vector<const Offer*>;
using Keys = std::unordered_set<std::uint64_t>;

std::string description_of(const passes::Subject& subject, const passes::Opportunity& change) {
  if (!change.label.empty()) return change.label;
  std::string text = passes::joined(subject.tokens_in(change.site));
  for (const Edit& edit : change.edits) {
    text += passes::joined(subject.tokens_in(edit.range)) + "->" + edit.text;
    if (!change.site.covers(edit.range)) break;
  }
  return text;
}

// From the end of the file backwards, so that uses go before what they use.
std::vector<Offer> offers_of(Workbench& bench, const passes::Step& step) {
  const passes::Subject subject(bench.current().test, *bench.current().program);
  std::vector<Offer> offers;
  for (const passes::Pass& pass : step.passes) {
    passes::Opportunities listed = pass.list(subject);
    if (bench.is_hang()) listed = passes::with_repeats_united(subject, std::move(listed));
    for (passes::Opportunity& change : listed) offers.push_back({std::move(change), pass.name});
  }
  std::ranges::stable_sort(offers, {}, [](const Offer& offer) {
    return std::pair(offer.change.level, UINT32_MAX - offer.change.site.begin);
  });
  std::unordered_map<std::uint64_t, std::uint64_t> twins;
  for (Offer& offer : offers) {
    const std::uint64_t key =
        hash_of(fmt::format("{} {} {}", offer.pass, step.sweep == passes::Sweep::yes,
                            description_of(subject, offer.change)));
    offer.key = key + twins[key]++;
  }
  return offers;
}

// Which chunk comes next. It is a value, so that a copy can run ahead of the tests.
struct Cursor {
  double opening = 0;
  std::optional<unsigned> level;
  std::size_t stride = 1;
  Keys suspects;  // Together they lose the failure.
  Keys closed;    // Alone they lose it, or make no candidate.

  Chunk next(const std::vector<Offer>& offers, const Keys& settled) {
    Chunk open;
    for (const Offer& offer : offers) {
      if (offer.change.level < level || settled.contains(offer.key) || closed.contains(offer.key)) {
        continue;
      }
      if (!open.empty() && offer.change.level != open.front()->change.level) break;
      open.push_back(&offer);
    }
    if (open.empty()) return {};
    if (level != open.front()->change.level) {
      level = open.front()->change.level;
      stride = std::max<std::size_t>(std::lround(opening * static_cast<double>(open.size())), 1);
    }
    Chunk suspected = open;
    std::erase_if(suspected, [&](const Offer* offer) { return !suspects.contains(offer->key); });
    if (suspected.empty()) suspects.clear();
    return suspected.empty() ? first_of(open, stride)
                             : first_of(suspected, std::max<std::size_t>(suspected.size() / 2, 1));
  }

  void lost(const Chunk& chunk) {
    suspects.clear();
    if (chunk.size() == 1) {
      closed.insert(chunk.front()->key);
      stride = std::max<std::size_t>(stride / 2, 1);
    } else {
      for (const Offer* offer : chunk) suspects.insert(offer->key);
    }
  }

  void kept(const Chunk& chunk) {
    if (suspects.empty()) stride = std::max(stride, 2 * chunk.size());
  }

  static Chunk first_of(const Chunk& open, std::size_t count) {
    Chunk chunk;
    passes::Footprint footprint;
    for (const Offer* offer : open) {
      if (chunk.size() == count) break;
      if (footprint.clashes(offer->change.edits)) continue;
      footprint.add(offer->change.edits);
      chunk.push_back(offer);
    }
    return chunk;
  }
};

// Nothing if it is unsound or no smaller.
std::optional<ParsedCase> edited_by(Workbench& bench, const Chunk& chunk, passes::Sweep sweep) {
  const ParsedCase& current = bench.current();
  std::vector<const passes::Opportunity*> changes;
  for (const Offer* offer : chunk) changes.push_back(&offer->change);
  ParsedCase edited = bench.parse(passes::applied(current.test, changes));
  if (sweep == passes::Sweep::yes) edited = bench.swept(std::move(edited));
  const bool is_gain = passes::bulk_of(edited.test, *edited.program) <
                       passes::bulk_of(current.test, *current.program);
  if (!is_gain || !bench.is_sound(edited, bench.dress()) ||
      (bench.is_hang() && passes::erodes_calls(*current.program, *edited.program))) {
    return std::nullopt;
  }
  return edited;
}

// For a chunk that makes no candidate: closes the offers that make none alone, so that the rest can
// be tested together. Only the parser works. True if there were any.
bool weed(Workbench& bench, const Chunk& chunk, passes::Sweep sweep, Cursor& cursor) {
  if (chunk.size() == 1) return cursor.closed.insert(chunk.front()->key).second;
  const auto middle = chunk.begin() + std::ssize(chunk) / 2;
  bool found = false;
  for (const Chunk& half : {Chunk(chunk.begin(), middle), Chunk(middle, chunk.end())}) {
    if (!edited_by(bench, half, sweep)) found |= weed(bench, half, sweep, cursor);
  }
  return found;
}

// Returns once a chunk has been taken, or with false when there are no more.
bool take_a_chunk(Workbench& bench, const passes::Step& step, Cursor& cursor) {
  const std::vector<Offer> offers = offers_of(bench, step);
  Keys& settled = bench.state().settled;
  for (;;) {
    // Each job gets the chunk that would be next if those before it lost the failure.
    std::vector<Candidate> candidates;
    std::vector<std::pair<Chunk, Cursor>> plans;
    while (candidates.size() < std::max(bench.settings().jobs, 1U)) {
      const Chunk chunk = cursor.next(offers, settled);
      if (chunk.empty()) break;
      std::optional<ParsedCase> edited = edited_by(bench, chunk, step.sweep);
      if (!edited && weed(bench, chunk, step.sweep, cursor)) continue;
      auto candidate = edited ? bench.candidate(std::move(*edited), bench.dress()) : std::nullopt;
      if (candidate && std::ranges::count(candidates, candidate->id, &Candidate::id) == 0) {
        candidates.push_back(std::move(*candidate));
        plans.emplace_back(chunk, cursor);
      }
      cursor.lost(chunk);
    }
    if (candidates.empty()) return false;

    const auto taken = bench.take_first(candidates, plans.front().first.front()->pass);
    for (const auto& [chunk, before] : std::span(plans).first(taken.value_or(plans.size()))) {
      if (chunk.size() == 1) settled.insert(chunk.front()->key);
    }
    if (!taken) continue;
    cursor = std::move(plans[*taken].second);
    cursor.kept(plans[*taken].first);
    return true;
  }
}

}  // namespace

void search(Workbench& bench, const passes::Step& step, bool is_first) {
  Cursor cursor{.opening = is_first || step.opening == 1 ? step.opening : 0};
  while (take_a_chunk(bench, step, cursor)) {
  }
}

}  // namespace clstress::reduction
