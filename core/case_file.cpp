#include "core/case_file.hpp"

#include <algorithm>

#include "core/cxx_for_opencl.hpp"
#include "core/error.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

bool has_module_name(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".spv" || extension == ".spvasm";
}

// Emacs's lock files and the metadata files of macOS take the name of the file that they describe.
bool is_kernel_name(const fs::path& file) {
  const std::string name = lower_case(file.filename().string());
  return (name.ends_with(".cl") || has_cxx_extension(file) || has_module_name(file)) &&
         !name.starts_with(".#") && !name.starts_with("._");
}

std::vector<fs::path> kernels_under(const fs::path& folder, Modules modules) {
  std::vector<fs::path> kernels = files_under(folder);
  std::erase_if(kernels, [&](const fs::path& file) {
    return !is_kernel_name(file) || fs::is_other(file) ||
           (modules == Modules::skip && has_module_name(file));
  });
  if (kernels.empty()) {
    throw Error("{} holds no .cl file{}; name a kernel, or a folder of kernels", folder.string(),
                modules == Modules::skip ? "" : " and no SPIR-V module");
  }
  return kernels;
}

void refuse_compiled_code(const fs::path& file, std::string_view bytes) {
  constexpr std::pair<std::string_view, std::string_view> formats[]{
      {"BC\xc0\xde", "LLVM bitcode"},
      {"\xde\xc0\x17\x0b", "LLVM bitcode"},
      {"; ModuleID", "LLVM IR"},
      {"\177ELF", "an ELF binary"},
      {"poclbin", "a PoCL program binary"},
      {"\x1f\x8b", "a gzip archive"},
      {"PK\x03\x04", "a zip archive"}};
  for (const auto& [magic, format] : formats) {
    if (!bytes.starts_with(magic)) continue;
    throw Error("{} is {}, not OpenCL C or SPIR-V; name the kernel's source", file.string(),
                format);
  }
}

}  // namespace

TestCase read_case(const fs::path& kernel) {
  const bool piped = kernel == "-";
  const fs::path side = side_file_of(kernel);
  TestCase test;
  if (!piped && fs::exists(fs::symlink_status(side))) test = read_side_file(side).test;
  test.source = read_file(piped ? "/dev/stdin" : kernel, most_kernel_bytes);
  refuse_compiled_code(kernel, test.source);
  test.options = options_for_file(test.options, kernel);
  if (has_spirv_magic(test.source) || (has_module_name(kernel) && !is_spirv(test.source))) {
    test.source = spirv_text(test.source, kernel.string());
  }
  if (is_spirv(test.source)) test.route = Route::spirv;
  return test;
}

TestCase read_users_case(const fs::path& kernel) {
  TestCase test = read_case(kernel);
  if (test.origin.empty() && kernel != "-") test.origin = "the file " + kernel.filename().string();
  return test;
}

void write_case(const fs::path& kernel, const TestCase& test, Durability durability) {
  const bool is_binary = lower_case(kernel.extension().string()) == ".spv" && is_spirv(test.source);
  write_file(side_file_of(kernel), side_file_text(test), durability);
  write_file(kernel, is_binary ? spirv_binary(test.source) : test.source, durability);
}

std::vector<fs::path> find_kernels(const std::vector<fs::path>& paths, Modules modules) {
  std::vector<fs::path> kernels;
  for (const fs::path& path : paths) {
    if (path != "-" && !fs::exists(path)) throw Error("{}: no such file or folder", path.string());
    if (path != "-" && fs::is_directory(path)) {
      std::ranges::move(kernels_under(path, modules), std::back_inserter(kernels));
    } else {
      kernels.push_back(path);
    }
  }
  return kernels;
}

}  // namespace clstress
