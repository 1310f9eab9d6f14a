#include "core/spirv_route.hpp"

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/process.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress {
namespace {

struct Producer {
  bool has_translator = false;
  int llvm = 0;
  std::string_view level;

  std::string name() const {
    return fmt::format("{}-{}{}", has_translator ? "llvm-spirv" : "clang", llvm, level);
  }
};

std::vector<Producer> all_producers() {
  constexpr int newest = 50, first_translator = 13, first_back_end = 20;
  std::vector<Producer> all;
  for (const bool has_translator : {true, false}) {
    for (int llvm = newest; llvm >= (has_translator ? first_translator : first_back_end); --llvm) {
      for (const char* level : {"", "-O1", "-O2", "-O3", "-Os"}) {
        all.push_back({has_translator, llvm, level});
      }
    }
  }
  return all;
}

Producer producer_named(const std::string& name) {
  for (const Producer& producer : all_producers()) {
    if (producer.name() == name) return producer;
  }
  throw Error(
      "unknown \"spirv_producer\" \"{}\"; write llvm-spirv-N or clang-N (20 or later), then -O1, "
      "-O2, -O3, -Os or nothing",
      name);
}

std::vector<std::string> find_producers() {
  std::vector<std::string> names;
  bool is_installed = false;
  for (const Producer& producer : all_producers()) {
    // A translator reads only the bitcode of its own version of LLVM.
    if (producer.level.empty()) {
      is_installed =
          find_on_path(producer.name()) && find_on_path(fmt::format("clang-{}", producer.llvm));
    }
    if (is_installed) names.push_back(producer.name());
  }
  return names;
}

// Every device that takes SPIR-V takes 1.0, but that cannot express all of OpenCL C 2.0.
std::string version_for(const Dialect& dialect) {
  const bool takes_1_2 = dialect.spirv_versions.empty() || dialect.spirv_versions.back() >= 120;
  return takes_1_2 && (dialect.has_version(200) || dialect.has_version(300)) ? "1.2" : "1.0";
}

}  // namespace

const std::vector<std::string>& installed_spirv_producers() {
  static const std::vector<std::string> names = find_producers();
  return names;
}

std::string producer_of(const TestCase& test) {
  if (!test.spirv_producer.empty()) return test.spirv_producer;
  return installed_spirv_producers().empty() ? "llvm-spirv-15"
                                             : installed_spirv_producers().front();
}

std::string unoptimised_producer(const std::string& producer) {
  return producer.substr(0, producer.find("-O"));
}

std::span<const std::string_view> spirv_opt_passes() {
  static constexpr std::array<std::string_view, 12> passes{"ssa-rewrite",
                                                           "merge-blocks",
                                                           "strength-reduction",
                                                           "redundancy-elimination",
                                                           "local-redundancy-elimination",
                                                           "simplify-instructions",
                                                           "ccp",
                                                           "cfg-cleanup",
                                                           "eliminate-dead-inserts",
                                                           "vector-dce",
                                                           "compact-ids",
                                                           "strip-debug"};
  return passes;
}

void check_spirv_route(const TestCase& test) {
  constexpr std::size_t most_passes = 64;
  if (!test.spirv_producer.empty()) producer_named(test.spirv_producer);
  if (test.spirv_passes.size() > most_passes) {
    throw Error("\"spirv_passes\" may list at most {} passes", most_passes);
  }
  const std::span<const std::string_view> known = spirv_opt_passes();
  for (const std::string& pass : test.spirv_passes) {
    if (std::ranges::count(known, pass) != 0) continue;
    throw Error("unknown pass \"{}\" in \"spirv_passes\"; {}", pass,
                suggestion_for(pass, {known.begin(), known.end()}));
  }
}

std::vector<std::vector<std::string>> producer_commands(const std::string& producer,
                                                        const Dialect& dialect,
                                                        const std::string& stem) {
  const auto [has_translator, llvm, level] = producer_named(producer);
  const std::string target =
      has_translator ? (dialect.address_bits == 32 ? "spir" : "spir64")
                     : fmt::format("spirv{}v{}", dialect.address_bits, version_for(dialect));
  std::vector<std::string> clang = split_words(fmt::format(
      "clang-{0} -x cl --target={1} -c -fno-crash-diagnostics {2} {3}.cl {4}", llvm, target,
      !level.empty()   ? level
      : has_translator ? "-Xclang -disable-llvm-passes"
                       : "-O0",
      stem, fmt::format(fmt::runtime(has_translator ? "-emit-llvm -o {}.bc" : "-o {}.spv"), stem)));
  if (!dialect.extensions.empty()) {
    clang.insert(clang.end(), {"-Xclang", "-cl-ext=-all,+" + join(dialect.extensions, ",+")});
  }
  if (!has_translator) return {clang};
  // llvm-spirv-15 cannot read the opaque pointers that Clang 15 writes by default.
  if (llvm == 15) clang.insert(clang.end(), {"-Xclang", "-no-opaque-pointers"});
  return {clang, split_words(fmt::format("llvm-spirv-{0} --spirv-max-version={1} {2}.bc -o {2}.spv",
                                         llvm, version_for(dialect), stem))};
}

}  // namespace clstress
