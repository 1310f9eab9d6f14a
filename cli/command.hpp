// How a command declares its flags. CLI11 is slow to compile, so only command_line.cpp sees it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/names.hpp"

namespace clstress::cli {

enum ExitStatus { behaved = 0, found = 1, failed = 2, untestable = 125 };

struct Flag {
  enum class Kind {
    toggle,    // Takes no value.
    single,    // Takes one value.
    repeated,  // One value each time that it is given; a positional takes all that are left.
    command    // A positional that takes every word after "--", as it stands.
  };

  std::string names;  // "-o,--output"; or "FILE" for a positional.
  std::string value_name;
  std::string help;
  Kind kind = Kind::single;
  std::function<void(const std::string&)> take;  // Called for each value. May throw Error.
  bool required = false;
  std::vector<std::string> choices;  // For completion, where the values are few.
};

// A command keeps its settings in members, and binds flags to them in its constructor.
class Command {
 public:
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;
  virtual ~Command() = default;

  virtual int run() = 0;

  std::string name;
  std::string summary;
  std::string example;
  std::vector<Flag> flags;

 protected:
  Command(std::string command_name, std::string command_summary, std::string command_example)
      : name(std::move(command_name)),
        summary(std::move(command_summary)),
        example(std::move(command_example)) {}

  void add(Flag flag) { flags.push_back(std::move(flag)); }
  void add(const std::vector<Flag>& more) { flags.insert(flags.end(), more.begin(), more.end()); }
};

Flag required(Flag flag);
Flag toggle(std::string names, std::string help, bool& value);
Flag json_flag(bool& value);
Flag text_flag(std::string names, std::string value_name, std::string help, std::string& value);
Flag list_flag(std::string names, std::string value_name, std::string help,
               std::vector<std::string>& values);
Flag path_flag(std::string names, std::string value_name, std::string help,
               std::filesystem::path& value);
Flag paths_flag(std::string names, std::string value_name, std::string help,
                std::vector<std::filesystem::path>& values);
Flag number_flag(std::string names, std::string help, std::optional<std::uint64_t>& value,
                 std::uint64_t least = 1, std::uint64_t most = UINT64_MAX);
Flag duration_flag(std::string names, std::string help, std::optional<double>& seconds);
Flag jobs_flag(std::string help, std::optional<std::uint64_t>& jobs);

template <Named Enum>
Flag choice_flag(std::string names, std::string value_name, std::string help,
                 std::optional<Enum>& value) {
  const auto choices = names_of(Enum{});
  Flag flag{std::move(names), std::move(value_name), std::move(help)};
  flag.take = [&value](const std::string& text) { value = parse_name<Enum>(text); };
  flag.choices.assign(choices.begin(), choices.end());
  return flag;
}

}  // namespace clstress::cli
