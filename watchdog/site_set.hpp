// A set of sites, stored as a bitmap for each 4 KiB page of code, so two sets compare quickly.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/outcome.hpp"

namespace clstress {

class SiteSet {
 public:
  bool contains(Site site) const;
  // Both are true when the set changes.
  bool insert(Site site);
  bool erase(Site site);
  std::size_t size() const { return size_; }
  // Compares 64-bit fingerprints only.
  bool same_as(const SiteSet& other) const { return fingerprint_ == other.fingerprint_; }

  // The sites that `other` lacks, in ascending order: all, or those from `begin` to before `end`.
  std::vector<Site> without(const SiteSet& other) const;
  std::vector<Site> without(const SiteSet& other, Site begin, Site end) const;

 private:
  static constexpr Site word_bits = 64;
  static constexpr Site page_bytes = 4096;
  using Page = std::array<std::uint64_t, page_bytes / word_bits>;

  static std::size_t word_of(Site site) { return site % page_bytes / word_bits; }
  static std::uint64_t bit_of(Site site) { return 1ULL << (site % word_bits); }
  static void list_difference(Site number, const Page& ours, const Page& theirs,
                              std::vector<Site>& sites);
  const Page& page(Site number) const;

  std::unordered_map<Site, Page> pages_;
  std::size_t size_ = 0;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace clstress
