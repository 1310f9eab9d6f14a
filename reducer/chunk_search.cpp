// Delta debugging with adaptive chunks. After an accepted chunk of edits the next is twice as
// large; a rejected chunk is bisected to find the edit that loses the failure. Finding k needed
// parts among n costs about k log(n / k) tests.
#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "core/text.hpp"
#include "reducer/passes/candidate_checks.hpp"
#include "reducer/passes/editing.hpp"
#include "reducer/passes/repetition.hpp"
#include "reducer/phases.hpp"

namespace clstress::reduction {
namespace {

struct Listed {
  passes::Opportunity change;
  std::string_view pass;
  std::uint64_t key = 0;  // The same after edits elsewhere in the file.
};
using Chunk = std::vector<const Listed*>;
using Keys = std::unordered_set<std::uint64_t>;

std::string description_of(const passes::PassInput& input, const passes::Opportunity& change) {
  if (!change.label.empty()) return change.label;
  std::string text = passes::joined(input.tokens_in(change.site));
  for (const Edit& edit : change.edits) {
    text += passes::joined(input.tokens_in(edit.range)) + "->" + edit.text;
    if (!change.site.covers(edit.range)) break;
  }
  return text;
}

// From the end of the file backwards, so that uses go before what they use.
std::vector<Listed> list_opportunities(Reducer& reducer, const passes::Step& step) {
  const passes::PassInput input(reducer.current().test, *reducer.current().program);
  std::vector<Listed> items;
  for (const passes::Pass& pass : step.passes) {
    passes::Opportunities listed = pass.list(input);
    if (reducer.is_hang()) listed = passes::with_repeats_merged(input, std::move(listed));
    for (passes::Opportunity& change : listed) items.push_back({std::move(change), pass.name});
  }
  std::ranges::stable_sort(items, {}, [](const Listed& item) {
    return std::pair(item.change.level, UINT32_MAX - item.change.site.begin);
  });
  std::unordered_map<std::uint64_t, std::uint64_t> duplicates;
  for (Listed& item : items) {
    const std::uint64_t key =
        hash_of(fmt::format("{} {} {}", item.pass, step.remove_unused == passes::RemoveUnused::yes,
                            description_of(input, item.change)));
    item.key = key + duplicates[key]++;
  }
  return items;
}

// Chooses the next chunk. It is copied to plan the chunks of parallel jobs before their results.
struct ChunkSelector {
  double first_chunk = 0;
  std::optional<unsigned> level;
  std::size_t stride = 1;
  Keys suspects;  // The last rejected chunk, which is being bisected.
  Keys excluded;  // Each alone loses the failure, or gives no valid candidate.

  Chunk next(const std::vector<Listed>& items, const Keys& rejected_edits) {
    Chunk open;
    for (const Listed& item : items) {
      if (item.change.level < level || rejected_edits.contains(item.key) ||
          excluded.contains(item.key)) {
        continue;
      }
      if (!open.empty() && item.change.level != open.front()->change.level) break;
      open.push_back(&item);
    }
    if (open.empty()) return {};
    if (level != open.front()->change.level) {
      level = open.front()->change.level;
      stride =
          std::max<std::size_t>(std::lround(first_chunk * static_cast<double>(open.size())), 1);
    }
    Chunk suspected = open;
    std::erase_if(suspected, [&](const Listed* item) { return !suspects.contains(item->key); });
    if (suspected.empty()) suspects.clear();
    return suspected.empty() ? first_of(open, stride)
                             : first_of(suspected, std::max<std::size_t>(suspected.size() / 2, 1));
  }

  void rejected(const Chunk& chunk) {
    suspects.clear();
    if (chunk.size() == 1) {
      excluded.insert(chunk.front()->key);
      stride = std::max<std::size_t>(stride / 2, 1);
    } else {
      for (const Listed* item : chunk) suspects.insert(item->key);
    }
  }

  void accepted(const Chunk& chunk) {
    if (suspects.empty()) stride = std::max(stride, 2 * chunk.size());
  }

  static Chunk first_of(const Chunk& open, std::size_t count) {
    Chunk chunk;
    passes::EditedRanges edited;
    for (const Listed* item : open) {
      if (chunk.size() == count) break;
      if (edited.overlaps(item->change.edits)) continue;
      edited.add(item->change.edits);
      chunk.push_back(item);
    }
    return chunk;
  }
};

// Nothing if the result adds a defect or is no smaller.
std::optional<ParsedCase> edited_by(Reducer& reducer, const Chunk& chunk,
                                    passes::RemoveUnused remove_unused) {
  const ParsedCase& current = reducer.current();
  std::vector<const passes::Opportunity*> changes;
  for (const Listed* item : chunk) changes.push_back(&item->change);
  ParsedCase edited = reducer.parse(passes::applied(current.test, changes));
  if (remove_unused == passes::RemoveUnused::yes)
    edited = reducer.without_newly_unused(std::move(edited));
  const bool is_gain = passes::size_of(edited.test, *edited.program) <
                       passes::size_of(current.test, *current.program);
  if (!is_gain || !reducer.adds_no_defect(edited, reducer.rendering()) ||
      (reducer.is_hang() && passes::only_trims_calls(*current.program, *edited.program))) {
    return std::nullopt;
  }
  return edited;
}

// For a chunk that gives no valid candidate: excludes the edits that give none alone, so that the
// rest can be tested together. This needs only the parser. True if any were excluded.
bool exclude_invalid(Reducer& reducer, const Chunk& chunk, passes::RemoveUnused remove_unused,
                     ChunkSelector& selector) {
  if (chunk.size() == 1) return selector.excluded.insert(chunk.front()->key).second;
  const auto middle = chunk.begin() + std::ssize(chunk) / 2;
  bool found = false;
  for (const Chunk& half : {Chunk(chunk.begin(), middle), Chunk(middle, chunk.end())}) {
    if (!edited_by(reducer, half, remove_unused))
      found |= exclude_invalid(reducer, half, remove_unused, selector);
  }
  return found;
}

// Tests chunks until one is accepted. False when none is left.
bool accept_a_chunk(Reducer& reducer, const passes::Step& step, ChunkSelector& selector) {
  const std::vector<Listed> items = list_opportunities(reducer, step);
  Keys& rejected_edits = reducer.state().rejected_edits;
  for (;;) {
    // Each job gets the chunk that would be next if those before it were rejected.
    std::vector<Candidate> candidates;
    std::vector<std::pair<Chunk, ChunkSelector>> plans;
    while (candidates.size() < std::max(reducer.settings().jobs, 1U)) {
      const Chunk chunk = selector.next(items, rejected_edits);
      if (chunk.empty()) break;
      std::optional<ParsedCase> edited = edited_by(reducer, chunk, step.remove_unused);
      if (!edited && exclude_invalid(reducer, chunk, step.remove_unused, selector)) continue;
      auto candidate =
          edited ? reducer.candidate(std::move(*edited), reducer.rendering()) : std::nullopt;
      if (candidate && std::ranges::count(candidates, candidate->id, &Candidate::id) == 0) {
        candidates.push_back(std::move(*candidate));
        plans.emplace_back(chunk, selector);
      }
      selector.rejected(chunk);
    }
    if (candidates.empty()) return false;

    const auto taken = reducer.accept_first(candidates, plans.front().first.front()->pass);
    for (const auto& [chunk, before] : std::span(plans).first(taken.value_or(plans.size()))) {
      if (chunk.size() == 1) rejected_edits.insert(chunk.front()->key);
    }
    if (!taken) continue;
    selector = std::move(plans[*taken].second);
    selector.accepted(plans[*taken].first);
    return true;
  }
}

}  // namespace

void search(Reducer& reducer, const passes::Step& step, bool is_first) {
  ChunkSelector selector{.first_chunk = is_first || step.first_chunk == 1 ? step.first_chunk : 0};
  while (accept_a_chunk(reducer, step, selector)) {
  }
}

}  // namespace clstress::reduction
