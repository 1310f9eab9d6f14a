// Flags that may also come from a settings file, or from the campaign that is being resumed. The
// command line overrides the file, and the file the campaign.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "store/campaign.hpp"

namespace clstress::cli {

enum class Keeping { with_campaign, for_this_command };

class Settings {
 public:
  // The flags to declare in place of these. The originals get their values in settle().
  std::vector<Flag> deferred(const std::vector<Flag>& flags, Keeping keeping);
  // --settings and --forget.
  std::vector<Flag> own_flags();

  // Gives each flag its value, and returns what the campaign should store. A stored flag that this
  // user does not trust is reported and not used; it stays stored.
  CampaignSettings settle(CampaignSettings stored);
  bool is_held_back(const std::string& name) const { return held_back_.contains(name); }
  // Whether it was on the command line or in the file.
  bool is_given(const std::string& name) const { return given_.contains(name); }

 private:
  FlagValues read_settings_file() const;

  std::map<std::string, Flag> flags_;  // By long name.
  std::set<std::string> kept_;
  std::set<std::string> held_back_;
  FlagValues given_;
  fs::path file_;
  std::vector<std::string> forgotten_;
};

}  // namespace clstress::cli
