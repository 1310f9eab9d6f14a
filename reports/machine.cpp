#include <sys/utsname.h>

#include <fstream>

#include "core/files.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "reports/reports.hpp"
#include "reports/scrub.hpp"

namespace clstress {
namespace {

// What follows `key` on the first line that starts with it; empty when the file or line is missing.
std::string line_after(const fs::path& path, std::string_view key = "") {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(key)) return line.substr(key.size());
  }
  return "";
}

// "NVIDIA Corporation GH100". In pci.ids a vendor's devices follow it, indented by one tab.
std::string pci_name(const std::string& vendor, const std::string& device) {
  std::ifstream ids("/usr/share/misc/pci.ids");
  if (!ids) ids.open("/usr/share/hwdata/pci.ids");
  std::string name;
  for (std::string line; std::getline(ids, line);) {
    if (name.empty()) {
      if (line.starts_with(vendor + "  ")) name = line.substr(vendor.size() + 2) + " ";
    } else if (line.starts_with("\t" + device + "  ")) {
      return name + line.substr(device.size() + 3);
    } else if (!line.starts_with('\t') && !line.starts_with('#')) {
      break;
    }
  }
  return name + "Device";
}

std::vector<std::string> pci_gpus() {
  std::vector<std::string> gpus;
  std::error_code no_bus;
  for (const auto& entry : fs::directory_iterator("/sys/bus/pci/devices", no_bus)) {
    const auto number = [&](const char* name) { return line_after(entry.path() / name, "0x"); };
    const std::string type = number("class").substr(0, 4);
    const bool accelerator = type.starts_with("12");
    if (!type.starts_with("03") && !accelerator) continue;
    const char* label = accelerator      ? "Processing accelerators"
                        : type == "0300" ? "VGA compatible controller"
                        : type == "0302" ? "3D controller"
                                         : "Display controller";
    const std::string vendor = number("vendor");
    const std::string device = number("device");
    gpus.push_back(fmt::format("{} [{}]: {} [{}:{}] (rev {})", label, type,
                               pci_name(vendor, device), vendor, device, number("revision")));
  }
  std::ranges::sort(gpus);
  return gpus;
}

}  // namespace

Machine describe_machine() {
  utsname system{};
  uname(&system);
  const std::string model = line_after("/proc/cpuinfo", "model name\t: ");
  return {.os = join(split_words(line_after("/etc/os-release", "PRETTY_NAME=")), " "),
          .kernel = fmt::format("{} {} {}", system.sysname, system.release, system.machine),
          .cpu = model.empty() ? system.machine : model,
          .gpus = pci_gpus(),
          .name_hashes = hashes_of(local_identity())};
}

}  // namespace clstress
