// A campaign's findings as its reports list them: one entry for each cause, with a column for each
// target.
#pragma once

#include <string>
#include <vector>

#include "core/summary.hpp"

namespace clstress {

// What is known of one cause on one target. It may be nothing.
struct EntryCell {
  const Finding* finding = nullptr;
  const Comparison* comparison = nullptr;  // Of the entry's first reproducer, if no finding.
};

struct Entry {
  std::vector<const Finding*> findings;  // Ranked.
  std::vector<EntryCell> cells;          // One for each column.
};

// It points into the summary.
struct EntryTable {
  // The targets' names; with the version, where one name stands for several releases.
  std::vector<std::string> columns;
  std::vector<Entry> entries;  // By the rank of their first finding.
};

EntryTable entry_table(const Summary& summary);

}  // namespace clstress
