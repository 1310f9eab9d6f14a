#include "core/mesa_device.hpp"

#include <array>
#include <regex>

#include "core/text.hpp"

namespace clstress {
namespace {

// `back_end` and `chip` may refer to the groups of `pattern`. The first row to match wins.
struct MesaDeviceName {
  const char* pattern;
  const char* back_end;
  const char* chip;
};

constexpr std::array<MesaDeviceName, 15> mesa_device_names{{
    {R"(^zink.*\((radv|nvk) (\w+))", "zink-$1", "$2"},
    {"^zink.*llvmpipe", "zink-lavapipe", ""},
    {"^zink.*turnip", "zink-turnip", ""},
    {"^zink", "zink", ""},
    {"^(llvmpipe|softpipe)", "$1", ""},
    {R"(\(radeonsi, (\w+))", "radeonsi", "$1"},
    {R"(^(?:amd|radeon).*\((\w+), (?:llvm|drm))", "radeonsi", "$1"},
    {R"(^amd (\w+) \(drm 2)", "r600", "$1"},
    {R"(^(?:fd|adreno\D*)(\d+))", "freedreno", "a$1"},
    {R"(^apple.*\((g\d+\w))", "asahi", "$1"},
    {R"(^mesa intel.*\((\w+)[^(]*$)", "iris", "$1"},
    {R"(^mali-(\w+))", "panfrost", "$1"},
    {"^(nv[0-9a-f]+)$", "nouveau", "$1"},
    {"^v3d", "v3d", ""},
    {"^virgl", "virgl", ""},
}};

}  // namespace

MesaDevice mesa_device_named(const std::string& name) {
  // std::regex recurses for each character, and a stored name may be of any length.
  const std::string lowered = lower_case(name.substr(0, 200));
  static const auto patterns = [] {
    std::vector<std::regex> compiled;
    for (const MesaDeviceName& row : mesa_device_names) compiled.emplace_back(row.pattern);
    return compiled;
  }();
  for (std::size_t i = 0; i < patterns.size(); ++i) {
    if (std::smatch match; std::regex_search(lowered, match, patterns[i])) {
      return {match.format(mesa_device_names[i].back_end), match.format(mesa_device_names[i].chip)};
    }
  }
  return {};
}

}  // namespace clstress
