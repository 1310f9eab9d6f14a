#include "store/versions.hpp"

#include <algorithm>

#include "core/release.hpp"

namespace clstress {

void set_first_bad(Finding& finding, const Presence& others) {
  finding.first_bad.clear();
  finding.last_good.clear();
  if (others.empty()) return;
  const Release own = release_of(finding.target);
  std::vector<Release> older;
  for (const auto& [version, present] : others) {
    if (present && is_older({.version = version}, own)) older.push_back({.version = version});
  }
  std::ranges::sort(older, [](const Release& a, const Release& b) { return is_older(b, a); });
  finding.first_bad = own.version;
  for (const Release& release : older) {
    if (others.at(release.version) == false) {
      finding.last_good = release.version;
      return;
    }
    finding.first_bad = release.version;
  }
}

}  // namespace clstress
