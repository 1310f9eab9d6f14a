#include "watchdog/site_set.hpp"

#include <algorithm>
#include <bit>

#include "core/text.hpp"

namespace clstress {
namespace {

std::uint64_t fingerprint_of(Site site) {
  return hash_of({reinterpret_cast<const char*>(&site), sizeof site});
}

}  // namespace

bool SiteSet::contains(Site site) const {
  return (page(site / page_bytes)[word_of(site)] & bit_of(site)) != 0;
}

bool SiteSet::insert(Site site) {
  std::uint64_t& word = pages_[site / page_bytes][word_of(site)];
  if ((word & bit_of(site)) != 0) return false;
  word |= bit_of(site);
  ++size_;
  fingerprint_ ^= fingerprint_of(site);
  return true;
}

bool SiteSet::erase(Site site) {
  if (!contains(site)) return false;
  pages_[site / page_bytes][word_of(site)] &= ~bit_of(site);
  --size_;
  fingerprint_ ^= fingerprint_of(site);
  return true;
}

std::vector<Site> SiteSet::without(const SiteSet& other) const {
  std::vector<Site> sites;
  for (const auto& [number, ours] : pages_) {
    list_difference(number, ours, other.page(number), sites);
  }
  std::ranges::sort(sites);
  return sites;
}

std::vector<Site> SiteSet::without(const SiteSet& other, Site begin, Site end) const {
  std::vector<Site> sites;
  for (Site number = begin / page_bytes; number * page_bytes < end; ++number) {
    list_difference(number, page(number), other.page(number), sites);
  }
  std::erase_if(sites, [&](Site site) { return site < begin || site >= end; });
  return sites;
}

void SiteSet::list_difference(Site number, const Page& ours, const Page& theirs,
                              std::vector<Site>& sites) {
  if (ours == theirs) return;
  for (std::size_t word = 0; word < ours.size(); ++word) {
    for (std::uint64_t bits = ours[word] & ~theirs[word]; bits != 0; bits &= bits - 1) {
      sites.push_back(number * page_bytes + word * word_bits + std::countr_zero(bits));
    }
  }
}

const SiteSet::Page& SiteSet::page(Site number) const {
  static constexpr Page empty{};
  const auto found = pages_.find(number);
  return found != pages_.end() ? found->second : empty;
}

}  // namespace clstress
