#include "cli/command.hpp"

#include <charconv>

#include "core/error.hpp"
#include "core/units.hpp"

namespace clstress::cli {

Flag required(Flag flag) {
  flag.required = true;
  return flag;
}

Flag toggle(std::string names, std::string help, bool& value) {
  return {std::move(names), "", std::move(help), Flag::Kind::toggle,
          [&value](const std::string& /*text*/) { value = true; }};
}

Flag json_flag(bool& value) { return toggle("--json", "Print JSON on stdout", value); }

Flag text_flag(std::string names, std::string value_name, std::string help, std::string& value) {
  return {std::move(names), std::move(value_name), std::move(help), Flag::Kind::single,
          [&value](const std::string& text) { value = text; }};
}

Flag list_flag(std::string names, std::string value_name, std::string help,
               std::vector<std::string>& values) {
  return {std::move(names), std::move(value_name), std::move(help), Flag::Kind::repeated,
          [&values](const std::string& text) { values.push_back(text); }};
}

Flag path_flag(std::string names, std::string value_name, std::string help,
               std::filesystem::path& value) {
  return {std::move(names), std::move(value_name), std::move(help), Flag::Kind::single,
          [&value](const std::string& text) {
            if (text.empty()) throw Error("the path is empty");
            value = text;
          }};
}

Flag paths_flag(std::string names, std::string value_name, std::string help,
                std::vector<std::filesystem::path>& values) {
  return {std::move(names), std::move(value_name), std::move(help), Flag::Kind::repeated,
          [&values](const std::string& text) { values.emplace_back(text); }};
}

Flag number_flag(std::string names, std::string help, std::optional<std::uint64_t>& value,
                 std::uint64_t least, std::uint64_t most) {
  return {std::move(names), "N", std::move(help), Flag::Kind::single,
          [&value, least, most](const std::string& text) {
            std::uint64_t number = 0;
            const char* end = text.data() + text.size();
            const auto [stop, error] = std::from_chars(text.data(), end, number);
            if (error != std::errc() || stop != end || number < least || number > most) {
              throw Error("'{}' is not a whole number from {}{}", text, least,
                          most == UINT64_MAX ? " up" : fmt::format(" to {}", most));
            }
            value = number;
          }};
}

Flag duration_flag(std::string names, std::string help, std::optional<double>& seconds) {
  return {std::move(names), "T", std::move(help), Flag::Kind::single,
          [&seconds](const std::string& text) { seconds = parse_duration(text); }};
}

Flag jobs_flag(std::string help, std::optional<std::uint64_t>& jobs) {
  return number_flag("-j,--jobs", std::move(help), jobs, 1, 1024);
}

}  // namespace clstress::cli
