#include "store/ranking.hpp"

#include <algorithm>
#include <tuple>

namespace clstress {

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

}  // namespace clstress
