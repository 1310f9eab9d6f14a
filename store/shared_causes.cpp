#include "store/shared_causes.hpp"

#include <algorithm>
#include <numeric>

#include "core/release.hpp"

namespace clstress {
namespace {

// The part of a signature that can relate findings of two targets. Offsets mean nothing in another
// driver, and a runaway's frame is too coarse.
Signature shared_part(const Signature& signature) {
  const Signature part = merge_key(signature);
  return part.stage || part.has_offsets() || part.failure == Failure::runaway ? Signature{} : part;
}

// Whether the first one's reproducer fails on the other's target as the other does.
bool reproduces(const IndexedFinding& one, const IndexedFinding& other) {
  return std::ranges::any_of(one.finding.other_targets, [&](const Comparison& there) {
    return there.target == other.finding.target.name && other.signatures.contains(there.signature);
  });
}

// Two drivers can fail on one kernel for reasons of their own. So they must be known to share the
// code: by failing at the same named place, or by being one product.
bool have_one_cause(const IndexedFinding& a, const IndexedFinding& b, bool is_one_product,
                    bool fail_at_one_place) {
  if (!a.finding.known_as.empty() && a.finding.known_as == b.finding.known_as) return true;
  Evidence first = a.evidence();
  Evidence second = b.evidence();
  const bool is_shown = reproduces(a, b) || reproduces(b, a);
  if (fail_at_one_place && !is_vague(first.signature)) return is_same(relation_of(first, second));
  if (!is_one_product || !first.reduced || !second.reduced) return false;
  // One bug has other offsets, and perhaps another message, in each build.
  const bool have_one_trigger = first.features && second.features &&
                                first.features->specific() == second.features->specific() &&
                                !first.features->is_ordinary() &&
                                first.signature.stage == second.signature.stage;
  if (is_shown || (have_one_trigger && first.signature.failure == second.signature.failure)) {
    second.keys.insert(first.keys.begin(), first.keys.end());
  }
  return relation_of(first, second) == Relation::same &&
         (is_shown || have_one_trigger || fail_at_one_place || a.finding.kind == b.finding.kind);
}

}  // namespace

void connect_targets(std::vector<IndexedFinding>& findings) {
  std::vector<std::string> products;
  std::vector<Signature> parts;
  std::map<std::string, std::string> product_by_target;
  for (IndexedFinding& indexed : findings) {
    Finding& finding = indexed.finding;
    const auto [entry, is_new] = product_by_target.try_emplace(finding.target.name);
    if (is_new) entry->second = release_of(finding.target).product;
    products.push_back(entry->second);
    parts.push_back(shared_part(finding.signature));
    finding.cause = finding.id;
    finding.related.clear();
  }
  std::vector<std::size_t> order(findings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) {
    return std::tie(findings[index].finding.found_at, findings[index].finding.id);
  });

  // An entry of a report has one column for each target, so a cause has one finding of each.
  std::set<std::pair<std::string, std::string>> columns;
  for (auto later = order.begin(); later != order.end(); ++later) {
    Finding& finding = findings[*later].finding;
    for (auto earlier = order.begin(); earlier != later; ++earlier) {
      Finding& other = findings[*earlier].finding;
      if (other.target.name == finding.target.name) continue;
      const IndexedFinding& a = findings[*earlier];
      const IndexedFinding& b = findings[*later];
      const bool fail_at_one_place = !parts[*later].empty() && parts[*later] == parts[*earlier];
      const bool is_one_product = products[*later] == products[*earlier];
      const bool may_join = finding.cause == finding.id && (fail_at_one_place || is_one_product) &&
                            !columns.contains({other.cause, finding.target.name});
      if (may_join && have_one_cause(a, b, is_one_product, fail_at_one_place))
        finding.cause = other.cause;
      if (finding.cause == other.cause || fail_at_one_place || reproduces(a, b) ||
          reproduces(b, a)) {
        finding.related.push_back(other.id);
        other.related.push_back(finding.id);
      }
    }
    columns.emplace(finding.cause, finding.target.name);
  }
  for (IndexedFinding& indexed : findings) std::ranges::sort(indexed.finding.related);
}

}  // namespace clstress
