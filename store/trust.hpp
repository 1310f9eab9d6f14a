// Records the commands, libraries and variables that this user has given on a command line.
// Campaigns and findings are passed from one person to another, so a command, library or variable
// stored in one is used only if it is recorded here. The records are files under
// $XDG_STATE_HOME/clstress/trusted, outside any campaign.
#pragma once

#include <string>
#include <vector>

#include "core/target.hpp"

namespace clstress {

// Covers its library or command together with its variables, wrapper and options.
void trust_target(const Target& target);
bool is_trusted_target(const Target& target);

// A compiler takes options that load a plugin or write a file. So only the options known to be
// harmless, such as -cl-*, -D, -I, -O and -W, are trusted without a record.
void trust_options(const std::string& options);
// Throws unless they are trusted. `origin` is the file that holds them, for the message.
void refuse_untrusted_options(const std::string& options, const std::string& origin);

// Whether a flag that a campaign stores makes it run something: a shell command, or mutants.
// Such a flag is trusted for one campaign only, and is never merged into another.
bool is_action_flag(const std::string& name);
void trust_flag(const std::string& campaign_id, const std::string& name,
                const std::vector<std::string>& values);
// Flags that only tune a campaign, such as --timeout, are trusted without a record.
bool is_trusted_flag(const std::string& campaign_id, const std::string& name,
                     const std::vector<std::string>& values);
// As the user would type it: --on-finding 'cp {} inbox'.
std::string flag_text(const std::string& name, const std::vector<std::string>& values);

}  // namespace clstress
