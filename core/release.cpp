#include "core/release.hpp"

#include <algorithm>
#include <cstring>
#include <regex>

#include <fmt/core.h>

#include "core/mesa_device.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

std::string first_match(const std::string& text, const char* pattern) {
  // std::regex recurses for each character, and a stored text may be of any length.
  const std::string start = text.substr(0, 200);
  std::smatch match;
  return std::regex_search(start, match, std::regex(pattern)) ? match.str(1) : "";
}

std::string version_in(const std::string& text) { return first_match(text, R"((\d+(?:\.\d+)+))"); }

Release mesa_release(const char* front_end, const Target& target) {
  const auto [back_end, chip] = mesa_device_named(target.device);
  const std::string named =
      back_end.empty() ? target.device.substr(0, target.device.find(" (")) : back_end;
  return {"Mesa", version_in(target.driver_version),
          fmt::format("{}, {}{}{}", front_end, named, chip.empty() ? "" : " ", chip)};
}

// The value of an option such as --target=amdgcn-amd-amdhsa, up to its first hyphen.
std::string option_value(const Target& target, const char* option) {
  const auto word = std::ranges::find(target.command, option);
  std::string value = target.command.end() - word > 1 ? *(word + 1) : "";
  for (const std::string& each : target.command) {
    if (each.starts_with(std::string(option) + "=")) value = each.substr(each.find('=') + 1);
  }
  return value.substr(0, value.find('-'));
}

// The command line tells, for a compiler that the user gave with --command too.
Release compiler_release(const Target& target) {
  if (const std::size_t at = target.version.find("clang version"); at != std::string::npos) {
    std::vector<std::string> parts{option_value(target, "--target"),
                                   option_value(target, "-target"), option_value(target, "-mcpu")};
    if (std::ranges::count(target.command, "-global-isel") != 0) parts.emplace_back("GlobalISel");
    std::erase(parts, "");
    return {"LLVM", version_in(target.version.substr(at)), join(parts, " ")};
  }
  if (target.platform.starts_with("ocloc")) {
    return {"Intel ocloc", version_in(target.version + " " + target.platform),
            option_value(target, "-device")};
  }
  return {target.platform, version_in(target.version), ""};
}

}  // namespace

Release release_of(const Target& target) {
  if (target.kind == TargetKind::offline) return compiler_release(target);
  const std::string platform = lower_case(target.platform);
  const std::string version = version_in(target.driver_version);
  if (platform == "portable computing language") return {"PoCL", version, ""};
  if (platform == "rusticl") return mesa_release("Rusticl", target);
  if (platform == "clover") return mesa_release("Clover", target);
  if (platform == "nvidia cuda") return {"NVIDIA", version, ""};
  if (platform.starts_with("intel")) {
    const bool is_cpu = target.kind == TargetKind::cpu;
    return {is_cpu ? "Intel CPU runtime" : "Intel compute runtime",
            is_cpu ? first_match(version, R"((\d+\.\d+))") : version, ""};
  }
  return {target.platform.empty() ? target.name : target.platform, version, ""};
}

std::string release_text(const Release& release) {
  std::string text = release.product;
  if (!release.version.empty()) text += " " + release.version;
  if (!release.back_end.empty()) text += " (" + release.back_end + ")";
  return text;
}

bool same_compiler(const Release& a, const Release& b) {
  return a.product == b.product && a.back_end == b.back_end;
}

bool is_older(const Release& a, const Release& b) {
  return strverscmp(a.version.c_str(), b.version.c_str()) < 0;
}

}  // namespace clstress
