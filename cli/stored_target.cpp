#include "cli/stored_target.hpp"

#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "store/trust.hpp"

namespace clstress::cli {
namespace {

std::vector<std::string> location_flag(const Target& target) {
  if (target.command.empty()) return {"-t", target.library};
  return {"--command", shell_line(target.command)};
}

// The flags for the variables and wrapper that `stored` has and `other` lacks.
std::vector<std::string> flags_missing_from(const Target& other, const Target& stored) {
  std::vector<std::string> words;
  for (const auto& [name, value] : stored.environment) {
    if (!other.environment.contains(name)) words.insert(words.end(), {"--env", name + "=" + value});
  }
  if (!stored.wrapper.empty() && other.wrapper.empty()) {
    words.insert(words.end(), {"--wrapper", shell_line(stored.wrapper)});
  }
  if (other.options != stored.options) words.push_back("--options=" + stored.options);
  return words;
}

Target own_target(Target stored, const TargetRequest& request) {
  for (const auto& [name, value] : request.environment) stored.environment[name] = value;
  if (!request.wrapper.empty()) stored.wrapper = request.wrapper;
  try {
    return find_again(stored);
  } catch (const Error&) {
    // Machines that share a home folder may keep the same driver in different places.
    auto moved =
        find_listed(stored, {.environment = stored.environment, .wrapper = stored.wrapper});
    if (!moved || moved->version != stored.version) throw;
    log::info("{}: {} is gone; using {}", stored.name, location_flag(stored).back(),
              location_flag(*moved).back());
    moved->options = stored.options;
    return *moved;
  }
}

}  // namespace

std::string flags_naming(const Target& target) {
  const std::vector<std::string> extras = flags_missing_from({}, target);
  return shell_line(location_flag(target)) + (extras.empty() ? "" : " ") + shell_line(extras);
}

UsableTarget usable_target(const Target& stored, const TargetRequest& request) {
  if (is_trusted_target(stored)) return {own_target(stored, request)};
  const std::optional<Target> listed = find_listed(stored, request);
  if (!listed) {
    throw Error(
        "held back the stored target {}, which you have not named and which is not installed here; "
        "choose a target with -t, or, if you trust the stored one, give {}",
        stored.name, flags_naming(stored));
  }
  Target location = stored;
  location.environment.clear();
  location.wrapper.clear();
  location.options.clear();
  if (!is_covered_by(location, *listed)) {
    // Another build is no substitute for a driver that is on this machine too.
    std::error_code unusable;
    if (stored.build_id != listed->build_id && fs::exists(stored.library, unusable)) {
      return {*listed,
              fmt::format("held back the driver that the target {} was stored with; choose "
                          "the installed one with -t {}, or, if you trust it, give {}",
                          stored.name, shell_line({listed->library}), flags_naming(stored))};
    }
    log::info("{}: using the installed {}; held back the stored {}", stored.name,
              location_flag(*listed).back(), shell_line(location_flag(stored)));
  }
  const std::vector<std::string> missing = flags_missing_from(*listed, stored);
  if (missing.empty()) return {*listed};
  return {*listed,
          fmt::format("held back what the target {} was stored with; choose a target with "
                      "-t to do without it, or, if you trust it, give {}",
                      stored.name,
                      stored.options.empty() ? shell_line(missing) : flags_naming(stored))};
}

}  // namespace clstress::cli
