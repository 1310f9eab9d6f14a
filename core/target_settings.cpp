#include "core/target_settings.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "core/mesa_device.hpp"
#include "core/text.hpp"

namespace clstress {

TestCase with_options_of(const Target& target, TestCase test) {
  if (target.options.empty() || contains(" " + test.options + " ", " " + target.options + " ")) {
    return test;
  }
  test.options += (test.options.empty() ? "" : " ") + target.options;
  return test;
}

bool stops_before_launch(const Target& target) {
  if (!target.compile_only) return false;
  const std::string back_end = mesa_device_named(target.device).back_end;
  return back_end == "radeonsi" || back_end == "freedreno" || back_end == "asahi";
}

std::string output_file_of(const Target& compiler) {
  const auto flag = std::find(compiler.command.rbegin(), compiler.command.rend(), "-o");
  return flag == compiler.command.rend() || flag == compiler.command.rbegin() ? "" : *(flag - 1);
}

std::vector<std::string> spirv_val_command(const Target& compiler) {
  const auto beside = std::filesystem::path(compiler.command.at(0)).parent_path() / "spirv-val";
  std::error_code ignored;
  const bool is_there = beside.is_absolute() && std::filesystem::exists(beside, ignored);
  return {is_there ? beside.string() : "spirv-val", output_file_of(compiler)};
}

std::string hyphenated(std::string_view text) {
  std::string name;
  for (const char c : replace_all(replace_all(lower_case(text), "(r)", ""), "(tm)", "")) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      name += c;
    } else if (!name.empty() && !name.ends_with('-')) {
      name += '-';
    }
  }
  if (name.ends_with('-')) name.pop_back();
  return name;
}

}  // namespace clstress
