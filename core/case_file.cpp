#include "core/case_file.hpp"

#include <algorithm>

#include "core/json.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr int case_format = 1;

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

fs::path side_file_of(const fs::path& kernel) {
  return fs::path(kernel).replace_extension(".case.json");
}

TestCase parse_side_file(std::string_view text, const std::string& name) {
  const Json json = parse_json(text, name);
  try {
    if (!json.is_object()) throw Error("it must hold an object, such as {{\"options\": \"-w\"}}");
    if (json.value("format", case_format) > case_format) {
      throw Error("a newer clstress wrote it; upgrade to read it");
    }
    return json.get<TestCase>();
  } catch (const std::exception& error) {
    throw Error("{}: {}", name, json_error_text(error));
  }
}

TestCase read_case(const fs::path& kernel) {
  const bool piped = kernel == "-";
  const fs::path side = side_file_of(kernel);
  TestCase test;
  if (!piped && fs::exists(side)) {
    test = parse_side_file(read_file(side, most_kernel_bytes), side.string());
  }
  test.source = read_file(piped ? "/dev/stdin" : kernel, most_kernel_bytes);
  return test;
}

std::string side_file_text(const TestCase& test) {
  Json json = test;
  json["format"] = case_format;
  return json_text(json, 2) + "\n";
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
