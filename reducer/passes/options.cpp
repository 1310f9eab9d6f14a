// -cl-std=CL2.0 -D N=4 -cl-mad-enable  ->  -cl-std=CL2.0
// A version stays, because drivers differ in their default, but may become 1.2. Another route
// becomes the plain one, or else loses its producer's optimisation and spirv-opt's passes.
#include "core/cxx_for_opencl.hpp"
#include "core/spirv.hpp"
#include "core/spirv_route.hpp"
#include "core/words.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {

Opportunities options(const PassInput& input) {
  Opportunities found;
  const std::vector<std::string> words = split_words(input.test.options);
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (language_version(words[i])) continue;
    std::vector<std::string> option{words[i]};
    const bool takes_value = words[i] == "-D" || words[i] == "-I" || words[i] == "-U";
    if (takes_value && i + 1 < words.size()) option.push_back(words[++i]);
    found.push_back({.label = option_line(option), .change_settings = [option](TestCase& test) {
                       std::vector<std::string> rest = split_words(test.options);
                       const auto place = std::ranges::search(rest, option);
                       rest.erase(place.begin(), place.end());
                       test.options = option_line(rest);
                     }});
  }
  if (input.test.route != Route::source && !is_spirv(input.test.source)) {
    found.push_back({.label = "route", .change_settings = [](TestCase& test) {
                       test.route = Route::source;
                       test.spirv_producer.clear();
                       test.spirv_passes.clear();
                     }});
  }
  if (unoptimised_producer(input.test.spirv_producer) != input.test.spirv_producer) {
    found.push_back({.label = "producer", .change_settings = [](TestCase& test) {
                       test.spirv_producer = unoptimised_producer(test.spirv_producer);
                     }});
  }
  for (const std::string& pass : input.test.spirv_passes) {
    found.push_back({.label = pass, .change_settings = [pass](TestCase& test) {
                       const auto first = std::ranges::find(test.spirv_passes, pass);
                       if (first != test.spirv_passes.end()) test.spirv_passes.erase(first);
                     }});
  }
  return found;
}

Opportunities usual_version(const PassInput& input) {
  constexpr int usual = 120;
  if (language_version(input.test.options).value_or(usual) == usual) return {};
  return {{.label = "version", .change_settings = [](TestCase& test) {
             test.options = with_language_version(without_cxx(test.options), usual);
           }}};
}

}  // namespace clstress::passes
