#include "core/release.hpp"

#include <cstring>
#include <regex>

#include "core/text.hpp"

namespace clstress {
namespace {

std::string first_match(const std::string& text, const char* pattern) {
  std::smatch match;
  return std::regex_search(text, match, std::regex(pattern)) ? match.str(1) : "";
}

std::string version_in(const std::string& text) { return first_match(text, R"((\d+(?:\.\d+)+))"); }

// Mesa names the Gallium driver in the device's name: "llvmpipe (LLVM 15)", "RX 7900 (radeonsi,
// ..".
std::string gallium_driver(const std::string& device) {
  const std::string named = first_match(device, "(llvmpipe|zink|radeonsi)");
  return named.empty() ? device.substr(0, device.find(" (")) : named;
}

}  // namespace

Release release_of(const Target& target) {
  const std::string platform = lower_case(target.platform);
  const std::string version = version_in(target.driver_version);
  if (target.kind == TargetKind::offline) {
    if (contains(target.version, "clang version"))
      return {"LLVM", version_in(target.version), target.device};
    return {target.platform, version_in(target.version), target.device};
  }
  if (platform == "portable computing language") return {"PoCL", version, ""};
  if (platform == "rusticl") return {"Mesa", version, "Rusticl, " + gallium_driver(target.device)};
  if (platform == "clover") return {"Mesa", version, "Clover, " + gallium_driver(target.device)};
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
