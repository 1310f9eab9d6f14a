#include "capture/case_files.hpp"

#include <algorithm>

#include "core/application_results.hpp"
#include "core/case_file.hpp"
#include "core/json.hpp"
#include "core/private_files.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"

namespace clstress::capture {

CLSTRESS_DEFINE_JSON(SkippedKernel, kernel, why)

namespace {

constexpr const char* skipped_kernels_file = "skipped.json";

using Files = std::vector<std::pair<fs::path, std::string>>;

// The kernel comes last, so that it is never seen without the rest.
Files files_of(const fs::path& kernel, LaunchCase captured) {
  Files files;
  Json conditions;
  if (captured.target && !captured.results.empty()) {
    conditions = conditions_of_results(captured.test, *captured.target);
  }
  Json names = Json::object();
  const auto add = [&](const std::string& argument, const char* key, const char* suffix,
                       std::string bytes) {
    const std::string name = fmt::format("{}.{}{}", kernel.stem().string(), argument, suffix);
    names[argument][key] = name;
    names[argument]["file_bytes"] = bytes.size();
    files.emplace_back(kernel.parent_path() / name, std::move(bytes));
  };
  for (auto& [name, argument] : captured.test.launch.arguments) {
    if (!argument.data.empty()) add(name, "file", ".bin", std::exchange(argument.data, {}));
  }
  for (auto& [name, bytes] : captured.results) add(name, "after", ".after.bin", std::move(bytes));

  Json side = Json::parse(side_file_text(captured.test));
  if (!conditions.is_null()) side["after_is_for"] = conditions;
  for (const auto& item : names.items()) {
    Json& argument = side["launch"]["arguments"][item.key()];
    argument.erase("values");
    argument.update(item.value());
  }
  files.emplace_back(side_file_of(kernel), json_text(side, 2) + "\n");
  files.emplace_back(kernel, std::move(captured.test.source));
  return files;
}

// A link to a missing file uses its name too.
bool is_unused(const Files::value_type& file) {
  return !fs::exists(fs::symlink_status(file.first));
}

bool is_written(const Files::value_type& file) {
  const auto& [path, bytes] = file;
  return fs::is_regular_file(path) && fs::file_size(path) == bytes.size() &&
         read_file(path) == bytes;
}

}  // namespace

fs::path save_case(const fs::path& folder, const std::string& kernel, const LaunchCase& captured) {
  constexpr std::size_t longest_name = 40;
  std::string id = case_id(captured.test);
  for (const auto& [name, bytes] : captured.results) id = hex_hash_of(id + hex_hash_of(bytes));
  const std::string stem = fmt::format("{}-{:.8}", kernel.substr(0, longest_name), id);
  const std::string& source = captured.test.source;
  for (int number = 1;; ++number) {
    const std::string name = number == 1 ? stem : fmt::format("{}-{}", stem, number);
    const fs::path file =
        folder / (has_spirv_magic(source) ? name + ".spv" : source_file_name(name, source));
    const Files files = files_of(file, captured);
    if (std::ranges::all_of(files, is_written)) return file;
    if (!std::ranges::all_of(files, is_unused)) continue;
    const PrivateFiles for_owner_only;
    // A program must survive a driver that takes the machine down. Launches are written later.
    const Durability durability =
        captured.test.captured ? Durability::cached : Durability::power_cut;
    for (const auto& [path, bytes] : files) replace_file(path, bytes, durability);
    return file;
  }
}

void save_skipped_kernels(const fs::path& folder, const std::vector<SkippedKernel>& kernels) {
  const fs::path file = folder / skipped_kernels_file;
  if (kernels.empty() && !fs::exists(file)) return;
  const PrivateFiles for_owner_only;
  replace_file(file, json_text(kernels, 2) + "\n", Durability::cached);
}

std::vector<SkippedKernel> read_skipped_kernels(const fs::path& folder) {
  const fs::path file = folder / skipped_kernels_file;
  if (!fs::is_regular_file(file)) return {};
  try {
    return parse_json(read_file(file, most_kernel_bytes), file.string())
        .get<std::vector<SkippedKernel>>();
  } catch (const Json::exception& error) {
    throw Error("{}: {}", file.string(), json_error_text(error));
  }
}

}  // namespace clstress::capture
