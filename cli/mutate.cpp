// clstress mutate: writes mutants of kernels, or lists the mutators.
#include "cli/captured_data.hpp"
#include "cli/commands.hpp"
#include "cli/cxx_seeds.hpp"
#include "cli/terminal.hpp"
#include "cli/test_flags.hpp"
#include "core/case_file.hpp"
#include "core/cxx_for_opencl.hpp"
#include "core/json.hpp"
#include "core/log.hpp"
#include "core/overwrite.hpp"
#include "core/text.hpp"
#include "mutators/catalog.hpp"
#include "mutators/mutant_stream.hpp"
#include "seeds/seeds.hpp"

namespace clstress::cli {
namespace {

void list_mutators(const std::vector<Mutator>& mutators, bool as_json) {
  Json array = Json::array();
  std::vector<std::vector<std::string>> rows{{"NAME", "FAMILY", "INTENT", "SUMMARY"}};
  for (const Mutator& mutator : mutators) {
    const bool is_nonstandard = mutator.conformance == Conformance::nonstandard;
    array.push_back({{"name", mutator.name},
                     {"family", mutator.family},
                     {"intent", mutator.intent},
                     {"conforms", mutator.intent != Intent::invalid && !is_nonstandard},
                     {"summary", mutator.summary}});
    rows.push_back(
        {std::string(mutator.name), std::string(mutator.family),
         fmt::format("{}{}", name_of(mutator.intent), is_nonstandard ? ", nonstandard" : ""),
         std::string(mutator.summary)});
  }
  print_line(as_json ? json_text(array, 2) : table_text(rows));
}

// The files of the user's cases that lie in `folder`, where a mutant's files could take their
// names.
std::vector<fs::path> inputs_in(const fs::path& folder, const std::vector<SeedFile>& seeds) {
  std::vector<fs::path> inputs;
  for (const SeedFile& seed : seeds) {
    if (seed.folder.empty() || !fs::is_directory(folder)) continue;
    std::ranges::copy_if(files_of_case(seed.name, seed.test), std::back_inserter(inputs),
                         [&](const fs::path& file) { return is_inside(file, folder); });
  }
  return inputs;
}

// The name is a hash of the case, so an existing file of that name is this mutant, unless it has
// been edited. Either way it is left as it is.
fs::path write_mutant(const fs::path& folder, const TestCase& test,
                      const std::vector<fs::path>& inputs) {
  fs::path file = folder / fmt::format("{}-{}.{}", test.mutations.back().mutator, case_id(test),
                                       is_cxx(test.options) ? "clcpp" : "cl");
  const auto edited = [](const fs::path& path) {
    return Error("{} has been edited and would be overwritten; choose another folder with -o",
                 path.string());
  };
  if (fs::exists(file)) {
    if (case_id(read_case(file)) != case_id(test)) throw edited(file);
    return file;
  }
  const fs::path side = side_file_of(file);
  refuse_to_overwrite(side, inputs);
  if (fs::exists(side) && read_file(side) != side_file_text(test)) throw edited(side);
  write_case(file, test, Durability::cached);
  return file;
}

void print_mutant(const fs::path& file, const MutantStream::Child& child, bool as_json) {
  const Mutant& mutant = child.mutant;
  std::vector<std::string> names;
  for (const MutationStep& step : mutant.test.mutations) names.push_back(step.mutator);
  if (as_json) {
    print_line(json_text({{"file", file.string()},
                          {"mutators", names},
                          {"intent", mutant.intent},
                          {"valid", mutant.valid},
                          {"conforms", mutant.conforms},
                          {"options", mutant.test.options},
                          {"origin", child.parent->name}}));
  } else {
    const char* label = mutant.conforms ? "valid" : mutant.valid ? "nonstandard" : "invalid";
    print_line(printable(fmt::format("{}  {}: {} on {}", file.string(), label, join(names, ", "),
                                     child.parent->name)));
  }
}

// Crossover needs code from other kernels, so some built-in seeds are added to one or two parents.
std::vector<ParsedCase> donors_for(std::vector<ParsedCase> parents, Parser& parser, Random random) {
  constexpr std::size_t borrowed = 8;
  if (parents.size() > 2) return parents;
  std::vector<SeedFile> files = built_in_seed_files();
  std::erase_if(files, [](const SeedFile& file) { return is_cxx(file.test.options); });
  random.shuffle(files);
  files.resize(borrowed);
  std::ranges::move(prepare_seeds(files, parser).usable, std::back_inserter(parents));
  return parents;
}

class Mutate : public Command {
 public:
  Mutate()
      : Command("mutate", "Write mutants of kernels, or list the mutators",
                "clstress mutate blur.cl -o mutants -n 500 -m rmw-alias") {
    add(paths_flag("FILE", "", "Kernels, folders of them, or themes (default: the built-in seeds)",
                   paths_));
    add(path_flag("-o,--output", "DIR", "The folder for the mutants", output_));
    add(number_flag("-n,--count", "How many distinct mutants to write in all (default: 100)",
                    count_));
    add(list_flag("-m,--mutator", "NAME", "A mutator or a family (default: all)", names_));
    add(number_flag("--seed", "The same seed gives the same mutants (default: 0)", seed_, 0));
    add(number_flag("--stack", "Mutations in each mutant; more where it would repeat (default: 1)",
                    stack_, 1, 1000));
    add(toggle("--no-filter", "Keep mutants that miss their mutator's intent", unfiltered_));
    add(toggle("--list", "List the mutators", list_));
    add(kernels_.flag());
    add(options_.flags());
    std::vector<Flag> of_target = target_flags(targets_);
    of_target.front().help = "Keep to this target's versions and extensions (default: all of them)";
    add(of_target);
    add(json_flag(json_));
  }

  int run() override {
    std::vector<Mutator> mutators = select_mutators(names_);
    if (list_) {
      list_mutators(mutators, json_);
      return behaved;
    }
    if (output_.empty()) throw Error("name a folder for the mutants with -o DIR, or give --list");

    const std::optional<Target> target = selected_target();
    if (target) mutators = mutators_for(target->kind, std::move(mutators));
    Parser parser(target ? target->dialect : full_dialect());
    std::vector<SeedFile> files = paths_.empty() ? built_in_seed_files() : seed_files_at(paths_);
    for (SeedFile& file : files) {
      file.test.options = options_.applied_to(file.test.options, file.name);
    }
    protect_captured_data(files);
    const std::vector<fs::path> inputs = inputs_in(output_, files);
    Parser of_any_target(full_dialect());
    files = kernels_.applied_to(std::move(files), of_any_target);
    for (const SeedFile& file : files) {
      if (!file.folder.empty()) check_launch_of(file.test, file.name, of_any_target);
    }
    if (target) {
      const std::vector<std::string> refused = fit_cxx_seeds(files, *target, {});
      if (files.empty()) throw Error("{}", printable(refused.front()));
      for (const std::string& cause : refused) {
        if (!paths_.empty()) log::warning("left out {}", printable(cause));
      }
    }
    const std::vector<ParsedCase> parents = prepare_parents(files, parser);
    const std::vector<ParsedCase> donors = donors_for(parents, parser, Random(seed_.value_or(0)));
    const MutationSettings settings{.mutators = mutators,
                                    .steps = static_cast<unsigned>(stack_.value_or(1)),
                                    .filter = !unfiltered_};
    MutantStream stream(parents, donors, settings, parser, seed_.value_or(0));

    const std::uint64_t wanted = count_.value_or(100);
    std::uint64_t written = 0;
    for (; written < wanted; ++written) {
      const std::optional<MutantStream::Child> child = stream.next();
      if (!child) break;
      print_mutant(write_mutant(output_, child->mutant.test, inputs), *child, json_);
    }
    if (written == 0) {
      throw Error(
          "these mutators find nothing to change here; choose others with -m, or give "
          "other kernels");
    }
    if (written < wanted) {
      log::warning("only {} distinct mutants, not {}; more kernels or mutators would give more",
                   written, wanted);
    }
    return behaved;
  }

 private:
  std::optional<Target> selected_target() const {
    if (!targets_.names_any()) return std::nullopt;
    const std::vector<Target> targets = select_targets(targets_);
    if (targets.size() > 1) throw Error("mutate takes one target, not {}", targets.size());
    return targets.front();
  }

  std::vector<ParsedCase> prepare_parents(const std::vector<SeedFile>& files,
                                          Parser& parser) const {
    Seeds seeds = prepare_seeds(files, parser);
    if (seeds.usable.empty() && (files.size() == 1 || paths_.empty())) {
      throw Error("{}", printable(seeds.left_out.front()));
    }
    if (!paths_.empty()) {
      for (const std::string& cause : seeds.left_out) log::warning("left out {}", printable(cause));
      for (const std::string& mistake : seeds.mistakes) {
        log::warning("mutating an invalid kernel, {}", printable(mistake));
      }
    } else if (!seeds.left_out.empty()) {
      log::info("left out {} of the {} built-in seeds, which need what the target lacks",
                seeds.left_out.size(), files.size());
    }
    if (seeds.usable.empty()) throw Error("none of the {} kernels can be mutated", files.size());
    return std::move(seeds.usable);
  }

  std::vector<fs::path> paths_;
  fs::path output_;
  std::vector<std::string> names_;
  std::optional<std::uint64_t> count_;
  std::optional<std::uint64_t> seed_;
  std::optional<std::uint64_t> stack_;
  KernelFlag kernels_;
  OptionFlags options_;
  TargetRequest targets_;
  bool unfiltered_ = false;
  bool list_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> mutate_command() { return std::make_unique<Mutate>(); }

}  // namespace clstress::cli
