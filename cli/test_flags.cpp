#include "cli/test_flags.hpp"

#include <set>

#include "cli/captured_data.hpp"
#include "core/case_file.hpp"
#include "core/cxx_for_opencl.hpp"
#include "core/launch_plan.hpp"
#include "core/log.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "core/words.hpp"
#include "language/parser.hpp"
#include "store/trust.hpp"

namespace clstress::cli {

void check_launch_of(const TestCase& test, const fs::path& kernel, Parser& parser) {
  const fs::path side_file = side_file_of(kernel);
  if (test.launch.arguments.empty() && test.launch.offset.empty()) return;
  const auto program = parser.parse(test, fs::absolute(kernel).parent_path());
  if (!program->diagnosis.compiles()) return;
  try {
    check_launch(program->kernels, test.launch);
  } catch (const Error& error) {
    if (!test.captured && read_file(side_file) != side_file_text(read_case(kernel))) {
      throw Error("{}: {}", side_file.string(), error.what());
    }
    // It has the layout that clstress writes. A stored case may keep the values of an argument that
    // a reduction removed, and must still run; but an edit can keep that layout too.
    static std::set<fs::path> named;
    if (named.insert(side_file).second) log::warning("{}: {}", side_file.string(), error.what());
  }
}

std::vector<Flag> target_flags(TargetRequest& request) {
  return {
      list_flag("-t,--target", "NAME",
                "A name from 'clstress targets', part of one, a path to an .icd file or a driver, "
                "or 'all' (default: the first device)",
                request.names),
      text_flag("--targets", "FILE",
                "Targets with settings of their own, as JSON: all of them, or those that -t picks",
                request.file),
      list_flag("--command", "'CC ... {}'",
                "An offline compiler as the target; {} is the kernel's path", request.commands),
      {"--env", "NAME=VALUE", "A variable for the target's environment", Flag::Kind::repeated,
       [&request](const std::string& text) {
         const std::size_t equals = text.find('=');
         if (equals == 0 || equals == std::string::npos) throw Error("write it as NAME=VALUE");
         request.environment[text.substr(0, equals)] = text.substr(equals + 1);
       }},
      {"--wrapper", "'CMD ...'", "A command to run the target under", Flag::Kind::single,
       [&request](const std::string& text) { request.wrapper = split_words(text); }},
  };
}

std::vector<Flag> OptionFlags::flags() {
  return {
      {"--options", "'...'", "Build options, in place of a case's own", Flag::Kind::single,
       [this](const std::string& text) { options = text; }},
      {"-I", "DIR", "A folder to search for included files", Flag::Kind::repeated,
       [this](const std::string& folder) {
         if (!fs::is_directory(folder)) throw Error("{} is not a folder", folder);
         additions.insert(additions.end(), {"-I", fs::absolute(folder).lexically_normal()});
       }},
      {"-D", "NAME[=V]", "A macro to define", Flag::Kind::repeated,
       [this](const std::string& macro) { additions.insert(additions.end(), {"-D", macro}); }},
  };
}

std::string OptionFlags::applied_to(const std::string& own, const std::string& origin) const {
  if (!options) refuse_untrusted_options(own, origin);
  std::string all = options ? in_language_of(own, *options) : own;
  if (!additions.empty()) all += (all.empty() ? "" : " ") + option_line(additions);
  trust_options(all);
  return all;
}

std::vector<Flag> LimitFlags::flags() {
  return {
      duration_flag("--timeout", "CPU time, or time without progress, for one test (default: 60s)",
                    timeout),
      {"--memory", "SIZE", "Resident memory for one test (default: 4G)", Flag::Kind::single,
       [this](const std::string& text) { memory = parse_size(text); }},
  };
}

Limits LimitFlags::applied_to(Limits limits) const {
  return {timeout.value_or(limits.timeout), memory.value_or(limits.memory)};
}

std::vector<Flag> OracleFlags::flags() {
  return {
      {"--oracle", "NAME", "A check for silent failures: " + oracle_choices(), Flag::Kind::repeated,
       [this](const std::string& text) {
         named = named.value_or(Oracles{});
         named->merge(oracles_named(text));
       }},
      toggle("--assume-defined", "Vouch that the kernels, as launched, have no undefined behaviour",
             assume_defined),
  };
}

std::vector<Flag> TestFlags::flags() {
  std::vector<Flag> all = target_flags(targets);
  all.push_back(kernels.flag());
  all.push_back(choice_flag("--depth", "DEPTH", "How far to go: build, binary or launch", depth));
  all.push_back(choice_flag("--route", "ROUTE",
                            "The way into the compiler: source, link, binary or spirv", route));
  for (const auto& more : {options.flags(), limits.flags(), oracles.flags()}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

TestCase TestFlags::read(const fs::path& kernel) const { return read_all({kernel}).front().test; }

std::vector<SeedFile> TestFlags::read_all(const std::vector<fs::path>& files) const {
  std::vector<SeedFile> cases;
  for (const fs::path& file : files) {
    TestCase test = read_users_case(file);
    test.options = options.applied_to(test.options, side_file_of(file));
    refuse_untrusted_options(test.link_options, side_file_of(file));
    if (depth) test.depth = depth;
    if (is_spirv(test.source)) {
      spirv_text(test.source, file.string());  // Throws unless it is valid.
    } else if (route) {
      test.route = *route;
    }
    test.assume_defined |= oracles.assume_defined;
    cases.push_back({file, std::move(test), fs::absolute(file).parent_path()});
  }
  protect_captured_data(cases);
  Parser parser(full_dialect());
  cases = kernels.applied_to(std::move(cases), parser);
  for (const SeedFile& one : cases) check_launch_of(one.test, one.name, parser);
  return cases;
}

}  // namespace clstress::cli
