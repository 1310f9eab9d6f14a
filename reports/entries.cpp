#include "reports/entries.hpp"

#include <algorithm>

#include "core/release.hpp"

namespace clstress {
namespace {

// A target's name and release.
using Column = std::pair<std::string, std::string>;

Column column_of(const Target& target) { return {target.name, release_text(release_of(target))}; }

// Earlier releases stored no release with a comparison.
bool is_of(const Comparison& other, const Target& target, const Column& column) {
  return other.target == target.name &&
         (other.release.empty() ? other.version == target.version : other.release == column.second);
}

}  // namespace

EntryTable entry_table(const Summary& summary) {
  std::map<Column, const Target*> targets;
  std::map<const Finding*, Column> homes;
  std::map<std::string, std::size_t> by_cause;
  EntryTable table;
  for (const Finding& finding : summary.findings) {
    targets.emplace(homes[&finding] = column_of(finding.target), &finding.target);
    const std::size_t next = table.entries.size();
    const std::size_t index =
        finding.cause.empty() ? next : by_cause.emplace(finding.cause, next).first->second;
    if (index == next) table.entries.emplace_back();
    table.entries[index].findings.push_back(&finding);
  }
  for (const TargetSummary& row : summary.targets)
    targets.emplace(column_of(row.target), &row.target);

  std::map<std::string, int> releases;
  for (const auto& [column, target] : targets) ++releases[column.first];
  for (const auto& [column, target] : targets) {
    const std::string version = releases[target->name] > 1 ? release_of(*target).version : "";
    table.columns.push_back(version.empty() ? target->name : target->name + " " + version);
    for (Entry& entry : table.entries) {
      EntryCell& cell = entry.cells.emplace_back();
      for (const Finding* finding : entry.findings) {
        if (cell.finding == nullptr && homes[finding] == column) cell.finding = finding;
      }
      for (const Comparison& other : entry.findings.front()->other_targets) {
        if (cell.finding == nullptr && is_of(other, *target, column)) cell.comparison = &other;
      }
    }
  }
  return table;
}

}  // namespace clstress
