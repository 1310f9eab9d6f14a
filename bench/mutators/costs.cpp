// What the mutate command hides: how often mutants would repeat, and how their cost grows with
// size.
//   mutation_costs repeats COUNT: the percentage of single mutations that repeat, and the peak MB
//     of this process plus its parser.
//   mutation_costs scale FACTOR [PATH]: with each kernel FACTOR times over, their number, their
//   mean
//     size in bytes, and the CPU milliseconds for a mutant.
#include <sys/resource.h>

#include <set>

#include <fmt/core.h>

#include "mutators/brood.hpp"
#include "mutators/catalog.hpp"
#include "mutators/seeds.hpp"
#include "mutators/syntax/edits.hpp"
#include "mutators/syntax/queries.hpp"
#include "mutators/syntax/tokens.hpp"

namespace clstress {
namespace {

struct Usage {
  double seconds = 0;
  double megabytes = 0;
};

// A parser counts once it has been destroyed.
Usage usage_so_far() {
  Usage total;
  for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval time : {usage.ru_utime, usage.ru_stime}) {
      total.seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
    total.megabytes += static_cast<double>(usage.ru_maxrss) / 1024;
  }
  return total;
}

double repeat_percentage(int count) {
  Parser parser(full_dialect());
  const std::vector<Specimen> seeds = prepare_seeds(built_in_seed_files(), parser).usable;
  Random random(1);
  std::set<std::string> ids;
  for (int made = 0; made < count;) {
    const Specimen parent = random.pick(seeds);
    const Specimen donor = random.pick(seeds);
    const auto mutant =
        breed(parent, {.mutators = all_mutators(), .donor = &donor}, parser, random);
    if (!mutant) continue;
    ids.insert(case_id(mutant->test));
    ++made;
  }
  return 100 - 100.0 * static_cast<double>(ids.size()) / count;
}

// The kernel several times over, each copy with its own names at program scope.
TestCase enlarged(const Specimen& seed, int factor) {
  std::set<std::string_view> names;
  for (const Node& node : seed.program->nodes) {
    const bool is_declared = node.kind >= Kind::function && node.kind <= Kind::alias &&
                             node.kind != Kind::parameter && node.kind != Kind::field;
    if (is_declared && enclosing(node, Kind::function) == nullptr) names.insert(node.name);
  }
  TestCase test = seed.test;
  for (int copy = 1; copy < factor; ++copy) {
    std::vector<Edit> edits;
    for (const Token& token : tokenize(seed.test.source)) {
      if (!names.contains(token.text)) continue;
      edits.push_back({token.range, fmt::format("{}_{}", token.text, copy)});
    }
    test.source += apply_edits(seed.test.source, edits).value_or("");
  }
  return test;
}

// Of the kernels that stay valid ten times over, so that every factor measures the same ones.
std::vector<Specimen> enlarged_seeds(const std::vector<SeedFile>& files, int factor) {
  Parser parser(full_dialect());
  std::vector<Specimen> seeds;
  for (const Specimen& seed : prepare_seeds(files, parser).usable) {
    if (!parser.check(enlarged(seed, 10)).valid()) continue;
    const TestCase test = enlarged(seed, factor);
    seeds.push_back({test, parser.parse(test)});
  }
  return seeds;
}

void print_cost(const std::vector<Specimen>& seeds) {
  const std::size_t count = 5 * seeds.size();
  const double before = usage_so_far().seconds;
  {
    Parser parser(full_dialect());
    Brood brood(seeds, seeds, {.mutators = all_mutators()}, parser, 1);
    for (std::size_t made = 0; made < count; ++made) {
      if (!brood.next()) throw Error("the kernels give only {} mutants", made);
    }
  }
  const double seconds = usage_so_far().seconds - before;
  std::size_t bytes = 0;
  for (const Specimen& seed : seeds) bytes += seed.test.source.size();
  fmt::print("{} {} {:.1f}\n", seeds.size(), bytes / seeds.size(),
             1000 * seconds / static_cast<double>(count));
}

}  // namespace
}  // namespace clstress

int main(int argc, char** argv) try {
  using namespace clstress;
  if (argc < 3) throw Error("bench/mutators/run runs this program");
  const int number = std::stoi(argv[2]);
  if (std::string_view(argv[1]) == "repeats") {
    const double percentage = repeat_percentage(number);
    fmt::print("{:.2f} {:.0f}\n", percentage, usage_so_far().megabytes);
  } else {
    print_cost(enlarged_seeds(argc > 3 ? seed_files_at({argv[3]}) : built_in_seed_files(), number));
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
