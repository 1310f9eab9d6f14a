#include "capture/variables.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "capture/layer/protocol.h"
#include "core/files.hpp"
#include "core/installation.hpp"
#include "core/text.hpp"

namespace clstress::capture {
namespace {

constexpr const char* layer_name = "libclstress-capture.so";

bool is_driver_setting(const std::string& name) {
  constexpr std::array prefixes{"POCL_", "CL_CONFIG_", "RUSTICL_", "CLOVER_", "GALLIVM_",
                                "LP_",   "NIR_",       "ACO_",     "IGC_",    "AMD_OCL_"};
  return !contains(name, "CACHE") &&
         std::ranges::any_of(prefixes, [&](const char* one) { return name.starts_with(one); });
}

// Whether the library holds the name as a whole C string, as it must to pass it to getenv().
bool is_named_in(std::string_view library, const std::string& name) {
  constexpr std::array not_settings{"HOME", "PATH", "PWD", "TMPDIR", "USER", "LANG", "TERM"};
  return name.size() > 2 && std::ranges::count(not_settings, name) == 0 &&
         !name.starts_with("OCL_ICD_") && contains(library, '\0' + name + '\0');
}

}  // namespace

std::map<std::string, std::optional<std::string>> variables_for_application(
    const fs::path& folder) {
  // The last layer is next to the application, so what other layers change counts as the driver's.
  std::string layers = helper_path(layer_name);
  if (const char* others = std::getenv("OPENCL_LAYERS"); others != nullptr && *others != 0) {
    layers = fmt::format("{}:{}", others, layers);
  }
  std::map<std::string, std::optional<std::string>> variables{
      {"OPENCL_LAYERS", layers},
      {CAPTURE_LAYERS_VARIABLE, layers},
      {CAPTURE_FOLDER_VARIABLE, folder.string()}};
  for (const auto& [name, value] :
       Variables{{"PYOPENCL_NO_CACHE", "1"}, {"OPENCV_OPENCL_CACHE_ENABLE", "0"}}) {
    if (std::getenv(name.c_str()) == nullptr) variables[name] = value;
  }
  return variables;
}

Variables driver_variables(const Variables& all) {
  std::vector<std::string> layers;
  std::string libraries;
  if (const auto listed = all.find("OPENCL_LAYERS"); listed != all.end()) {
    for (const fs::path layer : split(listed->second, ':')) {
      if (layer.empty() || layer.filename() == layer_name) continue;
      std::error_code missing;
      const bool is_file = layer.has_parent_path() && fs::is_regular_file(layer, missing);
      layers.push_back(is_file ? fs::absolute(layer).lexically_normal() : layer);
      if (is_file) libraries += read_file(layer);
    }
  }
  Variables kept;
  for (const auto& [name, value] : all) {
    if (is_driver_setting(name) || is_named_in(libraries, name)) kept[name] = value;
  }
  if (!layers.empty()) kept["OPENCL_LAYERS"] = join(layers, ":");
  return kept;
}

}  // namespace clstress::capture
