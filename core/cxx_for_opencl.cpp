#include "core/cxx_for_opencl.hpp"

#include "core/test_case.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress {

bool is_cxx(const std::string& options) {
  const std::string lower = lower_case(options);
  const std::size_t last = lower.rfind("-cl-std=");
  return last != std::string::npos && lower.substr(last).starts_with("-cl-std=clc++");
}

bool has_cxx_extension(const std::filesystem::path& file) {
  return lower_case(file.extension().string()) == ".clcpp";
}

std::string in_language_of(const std::string& original, const std::string& options) {
  if (!is_cxx(original) || contains(lower_case(options), "-cl-std=")) return options;
  return language_option(original, 0) + (options.empty() ? "" : " ") + options;
}

std::string options_for_file(const std::string& options, const std::filesystem::path& file) {
  return has_cxx_extension(file) ? in_language_of("-cl-std=CLC++", options) : options;
}

std::string without_cxx(const std::string& options) {
  if (!is_cxx(options)) return options;
  std::vector<std::string> words = split_words(options);
  std::erase_if(words, is_cxx);
  return option_line(words);
}

std::string language_option(const std::string& options, int default_version) {
  return with_language_version(is_cxx(options) ? "-cl-std=CLC++" : "",
                               language_version(options).value_or(default_version));
}

}  // namespace clstress
