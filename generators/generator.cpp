#include "generators/generator.hpp"

#include "generators/random/random_program.hpp"

namespace clstress::generators {

Generator::Generator(Parser& parser) : dialect_(parser.dialect()), sweep_(parser) {}

std::optional<ProbeProgram> Generator::sweep_program(std::uint64_t position,
                                                     const AvoidList& avoid) const {
  ProbeProgram program = sweep_.at(position).without(avoid);
  if (program.probes().empty()) return std::nullopt;
  return program;
}

TestCase Generator::random_program(Random& random, const AvoidList& avoid) const {
  return generators::random_program(random, dialect_, avoid);
}

std::vector<ProbeProgram> split_failure(const ProbeProgram& program, const Outcome& outcome) {
  const std::size_t count = program.probes().size();
  if (count < 2) return {};
  std::vector<ProbeProgram> parts;
  NameSet seen;
  const auto add = [&](std::optional<std::size_t> index) {
    if (index && seen.insert(program.probes()[*index].name).second)
      parts.push_back(program.slice(*index, *index + 1));
  };
  for (const std::uint32_t line : outcome.wrong_lines) add(program.probe_on_line(line));
  if (outcome.mismatch)
    add(program.probe_owning(outcome.mismatch->buffer, outcome.mismatch->offset));
  if (!parts.empty()) return parts;
  return {program.slice(0, count / 2), program.slice(count / 2, count)};
}

}  // namespace clstress::generators
