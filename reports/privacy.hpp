// Takes the user's name, the host's name and private paths out of what a report shows.
#pragma once

#include <string>
#include <string_view>

#include "core/finding.hpp"

namespace clstress {

// Stands for the home folder in scrubbed text. Commands and repro.c expand it when they run.
constexpr std::string_view home_variable = "$HOME";

struct Identity {
  std::string user;
  std::string host;
  std::string home;
  std::string temporary;
};

Identity local_identity();

// A home folder becomes $HOME, a temporary path its last part, and the names `user` and `host`.
// A name that may be an ordinary word (a short one, one like `root`, or a word of `vocabulary`)
// changes only as a part of an absolute path or beside an @.
std::string scrubbed(std::string_view text, const Identity& identity,
                     std::string_view vocabulary = "");

// Scrubs all that reports show but the kernels, whose exact bytes may be what fails.
Finding anonymous(Finding finding, const Identity& identity);
Target anonymous(Target target, const Identity& identity);

}  // namespace clstress
