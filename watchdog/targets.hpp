// Finding the targets of this machine. Only a worker ever loads a driver, even to list its devices.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/target.hpp"

namespace clstress {

// What the user asked for with -t, --command, --env and --wrapper.
struct TargetRequest {
  std::vector<std::string> names;  // Names, unique parts of names, paths, or "all".
  std::vector<std::string> commands;
  std::map<std::string, std::string> environment;
  std::vector<std::string> wrapper;
};

// The drivers asked for give no device.
class NoDevice : public Error {
 public:
  explicit NoDevice(const std::string& why) : Error("{}", why) {}
};

// Every device, then the offline compilers on PATH. To keep this cheap, those have no dialect or
// build id until they are selected. Logs why a driver gives no device.
std::vector<Target> list_targets(const TargetRequest& request = {});

// The first device when the request names nothing, or names a path. Mesa's software device is
// enabled for a name or a path, never for "all". Loads no more drivers than it must. Throws for a
// name that matches none or several, and when there is no device.
std::vector<Target> select_targets(const TargetRequest& request);

// A stored target as it is today, after a driver update perhaps, under its stored name. Throws
// when it is gone.
Target find_again(const Target& stored);

}  // namespace clstress
