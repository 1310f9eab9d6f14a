// The table of files by targets with which `check` ends.
#pragma once

#include <string>
#include <vector>

#include "cli/outcomes.hpp"

namespace clstress::cli {

class VerdictTable {
 public:
  explicit VerdictTable(const std::vector<std::string>& files);

  // A target's outcomes come together, in the order of the files.
  void add(const OutcomeLine& line);
  // Long names are shortened, and the targets that do not fit go on in a table below.
  std::string text(std::size_t columns) const;

 private:
  struct Column {
    std::vector<std::string> cells;  // The heading first.
    std::size_t width = 0;
  };

  std::vector<std::string> files_;  // Without the folder that all are in.
  std::vector<Column> targets_;
};

// Of standard output's terminal, or else COLUMNS, or else 120.
std::size_t output_columns();

}  // namespace clstress::cli
