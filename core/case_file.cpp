#include "core/case_file.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

std::vector<fs::path> kernels_under(const fs::path& folder) {
  std::vector<fs::path> kernels;
  for (const fs::directory_entry& entry :
       fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    if (lower_case(entry.path().extension().string()) == ".cl" && entry.is_regular_file()) {
      kernels.push_back(entry.path());
    }
  }
  if (kernels.empty()) {
    throw Error("{} holds no .cl file; name a kernel, or a folder of kernels", folder.string());
  }
  std::ranges::sort(kernels);
  return kernels;
}

}  // namespace

TestCase read_case(const fs::path& kernel) {
  const bool piped = kernel == "-";
  const fs::path side = side_file_of(kernel);
  TestCase test;
  if (!piped && fs::exists(side)) test = read_side_file(side).test;
  test.source = read_file(piped ? "/dev/stdin" : kernel, most_kernel_bytes);
  return test;
}

void write_case(const fs::path& kernel, const TestCase& test, Durability durability) {
  write_file(side_file_of(kernel), side_file_text(test), durability);
  write_file(kernel, test.source, durability);
}

std::vector<fs::path> find_kernels(const std::vector<fs::path>& paths) {
  std::vector<fs::path> kernels;
  for (const fs::path& path : paths) {
    if (path != "-" && !fs::exists(path)) throw Error("{}: no such file or folder", path.string());
    if (path != "-" && fs::is_directory(path)) {
      std::ranges::move(kernels_under(path), std::back_inserter(kernels));
    } else {
      kernels.push_back(path);
    }
  }
  return kernels;
}

}  // namespace clstress
