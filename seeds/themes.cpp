#include "seeds/themes.hpp"

#include <algorithm>

#include "core/case_file.hpp"
#include "core/cxx_for_opencl.hpp"
#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"

namespace clstress::embedded {
std::span<const EmbeddedFile> seeds();
}

namespace clstress {
namespace {

constexpr std::string_view theme_prefix = "builtin:";

std::vector<std::string> theme_names() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded::seeds()) {
    const std::string_view theme = file.name.substr(0, file.name.find('/'));
    if (std::ranges::count(names, theme) == 0) names.emplace_back(theme);
  }
  return names;
}

}  // namespace

std::vector<SeedFile> built_in_seed_files() {
  std::vector<SeedFile> files;
  for (const EmbeddedFile& file : embedded::seeds()) {
    if (file.name.ends_with(".json")) continue;
    SeedFile& seed = files.emplace_back(SeedFile{.name = std::string(file.name)});
    const std::string side_name = side_file_of(seed.name).string();
    const auto side = std::ranges::find(embedded::seeds(), side_name, &EmbeddedFile::name);
    if (side != embedded::seeds().end()) seed.test = parse_side_file(side->bytes, side_name);
    seed.test.source = file.bytes;
    seed.test.origin = "the seed " + seed.name;
    seed.test.options = options_for_file(seed.test.options, seed.name);
  }
  return files;
}

std::optional<std::string> theme_named(const std::string& word, const fs::path& folder) {
  std::string name = lower_case(word);
  if (name.starts_with(theme_prefix)) return name;
  const bool is_all = name == "builtin" || name == "built-in";
  if ((!is_all && std::ranges::count(theme_names(), name) == 0) || fs::exists(folder / word)) {
    return std::nullopt;
  }
  return std::string(theme_prefix) + (is_all ? "all" : name);
}

std::vector<SeedFile> seed_files_of_theme(const std::string& theme) {
  const std::string name = theme.substr(theme_prefix.size());
  std::vector<SeedFile> files = built_in_seed_files();
  std::erase_if(files, [&](const SeedFile& file) {
    return name != "all" && !file.name.starts_with(name + "/");
  });
  if (files.empty()) {
    throw Error("no theme of built-in seeds is named '{}'; {}", name,
                suggestion_for(name, theme_names()));
  }
  return files;
}

std::vector<SeedFile> seed_files_at(const std::vector<fs::path>& paths) {
  std::vector<SeedFile> files;
  for (const fs::path& path : paths) {
    if (const std::optional<std::string> theme = theme_named(path, ".")) {
      std::ranges::move(seed_files_of_theme(*theme), std::back_inserter(files));
      continue;
    }
    if (const std::string near = suggestion_for(path.filename().string(), theme_names());
        near.starts_with("did you mean") && !fs::exists(path)) {
      throw Error("{}: no such file or folder, nor a theme of built-in seeds; {}", path.string(),
                  near);
    }
    for (const fs::path& kernel : find_kernels({path}, Modules::skip)) {
      files.push_back(
          {kernel.string(), read_users_case(kernel), fs::absolute(kernel).parent_path()});
      if (is_spirv(files.back().test.source)) {
        throw Error("{} is SPIR-V, and only source can be mutated; give it to check or triage",
                    kernel.string());
      }
    }
  }
  return files;
}

}  // namespace clstress
