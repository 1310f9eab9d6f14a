#include "core/cxx_for_opencl.hpp"

#include "core/test_case.hpp"
#include "core/text.hpp"

namespace clstress {

bool is_cxx(const std::string& options) {
  const std::string lower = lower_case(options);
  const std::size_t last = lower.rfind("-cl-std=");
  return last != std::string::npos && lower.substr(last).starts_with("-cl-std=clc++");
}

bool has_cxx_extension(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".clcpp";
}

std::string options_for_file(const std::string& options, const std::filesystem::path& file) {
  if (!has_cxx_extension(file) || is_cxx(options)) return options;
  const bool is_2021 = language_version(options) >= 300;
  return options + (options.empty() ? "" : " ") + (is_2021 ? "-cl-std=CLC++2021" : "-cl-std=CLC++");
}

std::string language_option(const std::string& options, int default_version) {
  return with_language_version(is_cxx(options) ? "-cl-std=CLC++" : "",
                               language_version(options).value_or(default_version));
}

}  // namespace clstress
