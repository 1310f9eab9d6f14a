#include "core/test_case.hpp"

#include <cctype>
#include <string_view>

#include "core/cxx_for_opencl.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

constexpr std::string_view std_option = "-cl-std=cl";

// The position of the "1.2" in the last -cl-std=CL1.2.
std::optional<std::size_t> version_position(const std::string& options) {
  const std::size_t option = lower_case(options).rfind(std_option);
  if (option == std::string::npos) return std::nullopt;
  const std::size_t at = option + std_option.size();
  const bool numeric = at + 2 < options.size() &&
                       std::isdigit(static_cast<unsigned char>(options[at])) != 0 &&
                       std::isdigit(static_cast<unsigned char>(options[at + 2])) != 0;
  return numeric ? std::optional(at) : std::nullopt;
}

// The position after the last -cl-std=CLC++.
std::size_t cxx_version_position(const std::string& options) {
  constexpr std::string_view cxx_option = "-cl-std=clc++";
  return lower_case(options).rfind(cxx_option) + cxx_option.size();
}

}  // namespace

std::string case_id(const TestCase& test) {
  std::string rest = fmt::format("{}\n{}\n", test.options, name_of(test.route));
  for (const std::uint64_t size : test.launch.global) rest += fmt::format("g{}", size);
  for (const std::uint64_t size : test.launch.local) rest += fmt::format("l{}", size);
  for (const std::uint64_t first : test.launch.offset) rest += fmt::format("o{}", first);
  for (const auto& [name, argument] : test.launch.arguments) {
    rest += fmt::format("\n{}:{}", name, argument.bytes);
    for (const long double value : argument.values) rest += fmt::format(",{:.21g}", value);
    if (!argument.data.empty()) rest += " data " + hex_hash_of(argument.data);
    for (const long double value : argument.expect) rest += fmt::format("={:.21g}", value);
    if (argument.tolerance != 0) rest += fmt::format("~{}", argument.tolerance);
    if (const std::optional<ImageLayout>& image = argument.image) {
      rest += fmt::format(" image {} {} {} {} {}", name_of(image->order), name_of(image->type),
                          image->size[0], image->size[1], image->size[2]);
    }
    if (const std::optional<Sampler>& sampler = argument.sampler) {
      rest += fmt::format(" sampler {} {} {}", sampler->normalized, name_of(sampler->addressing),
                          sampler->linear);
    }
    if (argument.shared != 0) rest += fmt::format(" shared {}", argument.shared);
    if (argument.is_null) rest += " null";
  }
  if (const std::optional<Load>& load = test.launch.load) {
    rest += fmt::format("\nload {} {} {} {}", load->queues, load->out_of_order, load->builders,
                        load->release_early);
  }
  if (!test.launch.kernel.empty()) rest += "\nkernel " + test.launch.kernel;
  if (!test.link_options.empty()) rest += "\nlink " + test.link_options;
  if (!test.spirv_producer.empty()) rest += "\nproducer " + test.spirv_producer;
  for (const std::string& pass : test.spirv_passes) rest += "\npass " + pass;
  return hex_hash_of(hex_hash_of(test.source) + rest);
}

std::optional<int> language_version(const std::string& options) {
  if (is_cxx(options))
    return options.substr(cxx_version_position(options), 4) == "2021" ? 300 : 200;
  const auto at = version_position(options);
  if (!at) return std::nullopt;
  return (options[*at] - '0') * 100 + (options[*at + 2] - '0') * 10;
}

std::string with_language_version(const std::string& options, int version) {
  if (is_cxx(options)) {
    const std::size_t begin = cxx_version_position(options);
    const std::size_t end =
        std::min(options.find_first_not_of("0123456789.", begin), options.size());
    // Compilers older than the name CLC++1.0 know only CLC++.
    return std::string(options).replace(begin, end - begin, version >= 300 ? "2021" : "");
  }
  const std::string number = fmt::format("{}.{}", version / 100, version / 10 % 10);
  if (const auto at = version_position(options))
    return std::string(options).replace(*at, 3, number);
  return fmt::format("-cl-std=CL{}{}{}", number, options.empty() ? "" : " ", options);
}

}  // namespace clstress
