// Finding the targets of this machine. Only a worker ever loads a driver, even to list its devices.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "core/target.hpp"

namespace clstress {

// What the user asked for with -t, --command, --env, --wrapper and --targets.
struct TargetRequest {
  std::vector<std::string> names;  // Names, unique parts of names, paths, or "all".
  std::vector<std::string> commands;
  std::map<std::string, std::string> environment;
  std::vector<std::string> wrapper;
  std::string file;  // With one, the names are those of its targets.

  bool names_any() const { return !names.empty() || !commands.empty() || !file.empty(); }
};

// The requested drivers have no device.
class NoDevice : public Error {
 public:
  explicit NoDevice(const std::string& why) : Error("{}", why) {}
};

// Every device, Mesa's software ones included, then the compile-only devices and the offline
// compilers on PATH. To keep this cheap, the last two have no dialect or build id until they are
// selected. Logs why a driver has no device.
std::vector<Target> list_targets(const TargetRequest& request = {});

// An empty request selects the first device, a path the first device of that driver, and a file
// alone all of its targets that work. Loads as few drivers as it can. Throws for a name that
// matches none or several, and when there is no device.
std::vector<Target> select_targets(const TargetRequest& request);

// Probes a stored target again, perhaps after a driver update, and keeps its name. Throws when it
// is gone. This loads the stored library and runs the stored wrapper and command, so it is only for
// a target that this user named. For any other, use find_listed().
Target find_again(const Target& stored);

// The target that clstress itself lists here in place of `stored`, under the stored name: the same
// device of the same library or the same compiler, else the same device or platform of a driver
// that lies elsewhere. Nothing that `stored` names is loaded or run, and the result has the
// environment and wrapper of `request`, never the stored ones.
std::optional<Target> find_listed(const Target& stored, const TargetRequest& request = {});
// Whether `stored` names no library, command, variable or wrapper other than those of `listed`.
bool is_covered_by(const Target& stored, const Target& listed);

// Witnesses: installed devices that give a second opinion. The loader's variables can add drivers
// but hide none, and no --env, --wrapper or OPENCL_LAYERS applies. Each list is made on first use.
const std::optional<Target>& oclgrind_witness();
const std::vector<Target>& cpu_witnesses();  // PoCL, Intel's and so on; not Oclgrind or Mesa.

}  // namespace clstress
