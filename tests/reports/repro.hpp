// Builds repro.c as its reader would, and runs it.
#pragma once

#include <gmock/gmock.h>

#include "core/files.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "reports/reports.hpp"

namespace clstress::testing {

class Repro : public ::testing::Test {
 protected:
  // The output ends with the shell's exit status, which for a signal is 128 more than its number.
  std::string shell(const std::string& line) const {
    return run_process({.words = {"sh", "-c", "ulimit -c 0; " + line + "; echo \"status $?\""},
                        .environment = {{"POCL_CACHE_DIR", folder.path()},
                                        {"OCL_ICD_VENDORS", std::nullopt},
                                        {"OCL_ICD_FILENAMES", std::nullopt}},
                        .directory = folder.path()},
                       300)
        .output;
  }

  std::string run(const Finding& finding, const std::string& line = "./repro") const {
    write_file(folder.path() / "repro.c", finding_program(finding), Durability::cached);
    EXPECT_EQ(shell("cc -std=c99 -Wall -Wextra repro.c -o repro -lOpenCL"), "status 0\n");
    return shell(line);
  }

  ScratchFolder folder;
};

// The OpenCL calls that the program named, in order.
inline std::vector<std::string> calls_of(const std::string& output) {
  std::vector<std::string> calls;
  for (std::size_t at = 0; (at = output.find(" = cl", at)) != output.npos; at += 3) {
    calls.push_back(output.substr(at + 3, output.find('(', at) - at - 3));
  }
  return calls;
}

}  // namespace clstress::testing
