// reference_figures [PATH...]: executes the built-in seeds, or the kernels given. For each kernel
// it prints its case, name, status, stored values that are compared, milliseconds and obstacle.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "reference/execute.hpp"
#include "seeds/seeds.hpp"

int main(int argc, char** argv) {
  using namespace clstress;
  Parser parser(full_dialect());
  for (const SeedFile& file :
       argc > 1 ? seed_files_at({argv + 1, argv + argc}) : built_in_seed_files()) {
    for (const ParsedCase& seed : prepare_seeds({file}, parser).usable) {
      const auto start = std::chrono::steady_clock::now();
      const auto executions = reference::execute(seed.test, seed.program->kernels, parser);
      const std::chrono::duration<double, std::milli> time =
          std::chrono::steady_clock::now() - start;
      for (const reference::Execution& execution : executions) {
        const auto stored = std::ranges::count_if(
            execution.values,
            [](const reference::ExpectedValue& value) { return value.line != 0; });
        constexpr std::array statuses{"defined", "undefined", "unknown"};
        fmt::print("{}\t{}\t{}\t{}\t{:.1f}\t{}\n", file.name, execution.plan.kernel,
                   statuses.at(static_cast<std::size_t>(execution.status)),
                   stored + (execution.printed ? std::ssize(*execution.printed) : 0),
                   time.count() / static_cast<double>(executions.size()), execution.obstacle);
      }
    }
  }
}
