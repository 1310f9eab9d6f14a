// A test for piglit's cl-program-tester: the kernel, after a comment that says how to run it.
#include <algorithm>
#include <bit>

#include "core/text.hpp"
#include "language/guard.hpp"
#include "reports/commands.hpp"
#include "reports/escape.hpp"
#include "reports/export/formats.hpp"
#include "reports/export/piglit_arguments.hpp"
#include "reports/repro_build.hpp"

namespace clstress::exported {
namespace {

// A line break in a stored name would start a setting of its own.
std::string one_word(const std::string& name) {
  const auto ends_word = [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; };
  if (std::ranges::any_of(name, ends_word))
    throw Inexpressible("piglit's configuration cannot hold the name " + printable_line(name));
  return name;
}

// Gives an argument fewer bytes where the reference executor shows that the launch needs no more.
class LaunchShrinker {
 public:
  LaunchShrinker(const Finding& finding, const KernelSignature& kernel, Parser& parser)
      : test_(finding.repro), kernel_(kernel), parser_(parser) {}

  // To the least power of two from `least` to `most` that is enough; false if none is.
  bool shrink(const KernelArgument& argument, std::uint64_t least, std::uint64_t most) {
    auto& arguments = test_.launch.arguments;
    const std::string key = kernel_.name + "." + argument.name;
    if (!arguments.contains(key) && arguments.contains(argument.name))
      arguments[key] = arguments[argument.name];
    for (std::uint64_t bytes = std::bit_ceil(least); bytes <= most; bytes *= 2) {
      arguments[key].bytes = bytes;
      if (is_guarded(test_)) return true;
      const reference::Execution tried = execution();
      if (tried.status == reference::Execution::Status::defined && !tried.sampled) return true;
    }
    return false;
  }

  LaunchPlan plan() const { return plan_launch(kernel_, test_.launch); }
  reference::Execution execution() { return reference::execute(test_, {kernel_}, parser_).at(0); }

 private:
  TestCase test_;
  const KernelSignature& kernel_;
  Parser& parser_;
};

std::string three_sizes(std::vector<std::uint64_t> sizes) {
  sizes.resize(3, 0);
  return fmt::format("{} {} {}", sizes[0], sizes[1], sizes[2]);
}

std::string test_section(const Finding& finding, const KernelSignature& kernel, Parser& parser) {
  constexpr std::uint64_t most_compared_bytes = 1 << 20;
  const std::optional<Mismatch>& mismatch = finding.outcome.mismatch;
  LaunchShrinker launch(finding, kernel, parser);
  std::optional<std::uint32_t> checked;
  for (std::uint32_t i = 0; i < kernel.arguments.size(); ++i) {
    const KernelArgument& argument = kernel.arguments[i];
    if (argument.kind == ArgumentKind::local &&
        !launch.shrink(argument, most_local_bytes, most_local_bytes)) {
      throw Inexpressible(
          fmt::format("piglit's local arguments hold {} bytes, and '{}' may need more",
                      most_local_bytes, argument.name));
    }
    if (mismatch && mismatch->buffer == argument.name) checked = i;
  }
  if (mismatch) {
    if (!checked || !is_buffer(kernel.arguments[*checked]))
      throw Inexpressible("its wrong result is not in a buffer; try --as pocl");
    const KernelArgument& buffer = kernel.arguments[*checked];
    if (!launch.shrink(buffer, mismatch->offset + mismatch->bytes, most_compared_bytes))
      throw Inexpressible("piglit compares a whole buffer, and not all of it is known");
  }
  const LaunchPlan plan = launch.plan();
  std::string text = fmt::format(
      "\n[test]\nname: {0}\nkernel_name: {0}\ndimensions: {1}\nglobal_size: {2}\nlocal_size: {3}\n",
      one_word(kernel.name), plan.global.size(), three_sizes(plan.global),
      plan.local.empty() ? "NULL" : three_sizes(plan.local));
  if (!plan.offset.empty()) text += "global_offset: " + three_sizes(plan.offset) + "\n";
  for (std::size_t i = 0; i < plan.arguments.size(); ++i) {
    text += fmt::format("arg_in: {} {}\n", i, piglit_input(plan.arguments[i]));
  }
  if (!checked) return text;
  return text + fmt::format("arg_out: {} {}\n", *checked,
                            piglit_output(launch.execution(), *checked, *mismatch));
}

// The kernels that have to be launched: the one that failed, if that is known.
std::vector<KernelSignature> failing_kernels(const Finding& finding) {
  const Outcome& outcome = finding.outcome;
  const std::string& name = outcome.mismatch ? outcome.mismatch->kernel : outcome.kernel;
  const auto named = std::ranges::find(finding.kernels, name, &KernelSignature::name);
  return named != finding.kernels.end() ? std::vector{*named} : finding.kernels;
}

// With no -cl-std, piglit adds the device's highest version.
std::string piglit_options(const Finding& finding) {
  std::string options = build_options(finding.target, finding.repro);
  if (!language_version(options))
    options = with_language_version(options, finding.target.dialect.default_version());
  if (options.find_first_of("#\r\n") != std::string::npos || options.ends_with('\\'))
    throw Inexpressible("piglit's configuration cannot hold its build options");
  return options;
}

std::string config_section(const Finding& finding, const std::string& stem) {
  const std::string options = piglit_options(finding);
  // Devices of OpenCL 3.0 give 1.2 as their version of OpenCL C.
  std::string text = fmt::format("[config]\nname: {}\nclc_version_min: {}\nbuild_options: {}\n",
                                 stem, std::min(*language_version(options), 120) / 10, options);
  const std::string& source = finding.repro.source;
  std::vector<std::string> needed;
  for (const std::string& extension : finding.target.dialect.extensions) {
    const bool is_used =
        contains(source, extension) || (extension == "cl_khr_fp64" && contains(source, "double"));
    if (extension.starts_with("cl_") && is_used) needed.push_back(one_word(extension));
  }
  if (!needed.empty()) text += "require_device_extensions: " + join(needed, " ") + "\n";
  return text;
}

void refuse_what_piglit_lacks(const Finding& finding) {
  const TestCase& repro = finding.repro;
  if (repro.route != Route::source)
    throw Inexpressible("piglit's program tests build only from source, with clBuildProgram");
  if (repro.launch.load) throw Inexpressible("it needs the load of a sweep; send its repro.c");
  if (finding.outcome.stage == Stage::binary && finding.outcome.verdict != Verdict::success)
    throw Inexpressible("piglit's program tests do not ask for the binary; try --as pocl");
  if (contains(repro.source, {"\0", 1})) throw Inexpressible("its kernel holds a NUL byte");
}

}  // namespace

RegressionTest piglit_test(const Finding& finding, const std::string& stem, Parser& parser) {
  refuse_what_piglit_lacks(finding);
  std::string config;
  for (const std::string& line : description_lines(finding)) config += "# " + line + "\n";
  config += "\n" + config_section(finding, stem);
  std::string tests;
  RegressionTest test{.place = "tests/cl/program/build"};
  const std::vector<KernelSignature> kernels = failing_kernels(finding);
  if (must_be_refused(finding, parser)) {
    config += "expect_build_fail: true\n";
    test.place += "/fail";
  } else if (finding.depth == Depth::launch && needs_stage(finding, Stage::args)) {
    for (const KernelSignature& kernel : kernels) tests += test_section(finding, kernel, parser);
    test.place = "tests/cl/program/execute";
  } else if (finding.depth == Depth::launch && needs_stage(finding, Stage::kernel)) {
    if (kernels.size() != 1)
      throw Inexpressible("piglit creates one kernel, and any of them may be the one that fails");
    config += "kernel_name: " + one_word(kernels.front().name) + "\n";
  }

  // piglit takes all up to the last "!*/" as the configuration.
  const std::string& source = finding.repro.source;
  const bool fits_in_comment = !contains(source, "!*/") && !contains(config + tests, "*/") &&
                               !contains(config + tests, "/*") && !contains(source, "__LINE__") &&
                               !source.starts_with("\xEF\xBB\xBF");
  if (fits_in_comment) {
    test.files[stem + ".cl"] = "/*!\n" + config + tests + "!*/\n\n" + source;
  } else {
    // piglit would run a .cl file as a test of its own.
    test.files[stem + ".inc"] = source;
    test.files[stem + ".program_test"] = config + "program_source_file: " + stem + ".inc\n" + tests;
  }
  return test;
}

}  // namespace clstress::exported
