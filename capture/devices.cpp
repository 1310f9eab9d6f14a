#include "capture/devices.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/interrupt.hpp"
#include "core/text.hpp"
#include "watchdog/discovery/probe.hpp"

namespace clstress::capture {
namespace {

bool is_device_of(const Target& target, const RecordedProgram& program) {
  return target.device == trim(program.device) && is_same_file(target.library, program.library);
}

}  // namespace

std::string Devices::name_for(const RecordedProgram& program) {
  if (program.library.empty() || interrupt_signal() != 0) return program.library;
  if (!installed_) installed_ = devices_in(probe_drivers(installed_drivers({}), {}));
  for (const Target& target : *installed_) {
    if (is_device_of(target, program)) return target.name;
  }
  return program.library;
}

std::string Devices::selector_for(const RecordedProgram& program) {
  const std::vector<Target>& devices = of_driver(program.library);
  const bool is_first = !devices.empty() && is_device_of(devices.front(), program);
  return is_first ? fs::path(program.library).lexically_normal().string() : name_for(program);
}

std::optional<Target> Devices::target_of(const RecordedProgram& program) {
  for (const Target& target : of_driver(program.library)) {
    if (is_device_of(target, program)) return target;
  }
  return std::nullopt;
}

const std::vector<Target>& Devices::of_driver(const std::string& library) {
  const auto [found, is_new] = by_library_.try_emplace(library);
  if (is_new && !library.empty()) found->second = probe_driver({library, library}, {}).devices;
  return found->second;
}

}  // namespace clstress::capture
