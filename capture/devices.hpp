// Finds the targets that an application's devices are.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "capture/recorded_launch.hpp"
#include "core/target.hpp"

namespace clstress::capture {

// This starts workers, so use it only after the application has ended.
class Devices {
 public:
  // Its name among the installed targets, or else the path of its driver.
  std::string name_for(const RecordedProgram& program);
  // The path of its driver if that selects it, since a path depends on no variable of the loader.
  std::string selector_for(const RecordedProgram& program);
  std::optional<Target> target_of(const RecordedProgram& program);

 private:
  const std::vector<Target>& of_driver(const std::string& library);

  std::optional<std::vector<Target>> installed_;
  std::map<std::string, std::vector<Target>> by_library_;
};

}  // namespace clstress::capture
