// The rows of tests/cases/cases.tsv.
#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/text.hpp"
#include "tests/support/paths.hpp"

namespace clstress::testing {

struct CaseRow {
  std::string file, driver, depth, options, verdict, stage, ends_by, cause, valid;

  // Fit for a test's name.
  std::string name() const {
    return replace_all(replace_all(file, ".cl", ""), "-", "_") + "_" + driver;
  }
  friend std::ostream& operator<<(std::ostream& stream, const CaseRow& row) {
    return stream << row.name();
  }
};

inline std::vector<CaseRow> case_rows() {
  std::vector<CaseRow> rows;
  const std::string table = read_file(case_path("cases.tsv"));
  for (const std::string_view line : split(table, '\n')) {
    const std::vector<std::string_view> views = split(line, '\t');
    const std::vector<std::string> cells(views.begin(), views.end());
    if (cells.at(4) == "verdict") continue;
    rows.push_back({cells[0], cells[1], cells[2], cells[3], cells[4], cells[5], cells[6], cells[7],
                    cells.at(8)});
  }
  return rows;
}

inline std::vector<CaseRow> crashes_and_hangs() {
  std::vector<CaseRow> rows = case_rows();
  std::erase_if(rows, [](const CaseRow& row) { return row.cause.empty(); });
  return rows;
}

}  // namespace clstress::testing
