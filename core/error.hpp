// Our own failures. A compiler's failure is an Outcome, never an exception.
#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>
#include <utility>

#include <fmt/core.h>

namespace clstress {

// The message is one line that names the cause and the remedy. It ends a command with status 2.
class Error : public std::runtime_error {
 public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}
};

inline std::string errno_text() { return std::generic_category().message(errno); }

}  // namespace clstress
