#include "bench/agreement/tally.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/ranges.h>

#include "core/text.hpp"

namespace clstress {
namespace {

using reference::Scalar;

std::string allowed_text(const Scalar& value) {
  if (value.precision == Scalar::Precision::nan) return "NaN";
  if (value.is_exact()) return fmt::format("{:#x}", value.bits);
  return fmt::format("{:#x} to {:#x}", value.bits, value.high);
}

std::uint64_t bits_in(const std::string& buffer, const reference::ExpectedValue& expected) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &buffer.at(expected.offset), expected.type.bytes);
  return bits;
}

// Work-items may print in any order.
bool has_same_characters(std::string a, std::string b) {
  std::ranges::sort(a);
  std::ranges::sort(b);
  return a == b;
}

std::string table_cell(const std::string& text) { return replace_all(text, "|", "\\|"); }

}  // namespace

void Tally::Votes::add(std::size_t drivers, std::size_t dissenting) {
  if (dissenting == 0) ++all;
  ++(2 * dissenting < drivers ? majority : 2 * dissenting == drivers ? half : minority);
}

void Tally::add(const generators::ProbeProgram& program, const reference::Execution& expected,
                const std::map<std::string, Outcome>& outcomes, std::uint64_t position) {
  const std::string& kernel = expected.plan.kernel;
  std::map<std::size_t, std::set<std::string>> dissenting_by_probe;
  const auto note = [&](const std::string& operation, const std::vector<std::string>& drivers,
                        const std::string& buffer, const std::string& example) {
    Disagreement& kind = disagreements_[{operation, join(drivers, ", ")}];
    kind.buffers.insert(buffer);
    if (kind.example.empty()) kind.example = fmt::format("program {}: {}", position, example);
  };

  for (const reference::ExpectedValue& value : expected.values) {
    const std::string& buffer = expected.plan.arguments[value.argument].argument.name;
    std::vector<std::string> dissenting;
    std::uint64_t wrong_bits = 0;
    for (const auto& [driver, outcome] : outcomes) {
      const std::uint64_t bits = bits_in(outcome.buffers.at(kernel + "." + buffer), value);
      if (reference::allows(value.value, value.type, bits)) continue;
      dissenting.push_back(driver);
      wrong_bits = bits;
    }
    const std::optional<std::size_t> probe = program.probe_owning(buffer, value.offset);
    const bool is_untouched = value.line == 0 && dissenting.empty();
    if (is_untouched || !probe) continue;
    values_.add(outcomes.size(), dissenting.size());
    dissenting_by_probe[*probe].insert(dissenting.begin(), dissenting.end());
    if (dissenting.empty()) continue;
    note(program.probes()[*probe].name, dissenting, buffer,
         fmt::format("byte {} of {} is {:#x}, not {}", value.offset, buffer, wrong_bits,
                     allowed_text(value.value)));
  }

  // Wrong output cannot be traced to one probe, so it counts against all those of the program.
  if (expected.printed && !expected.printed->empty()) {
    std::vector<std::string> dissenting;
    for (const auto& [driver, outcome] : outcomes) {
      const auto printed = outcome.printed.find(kernel);
      if (printed == outcome.printed.end() ||
          !has_same_characters(printed->second, join(*expected.printed, ""))) {
        dissenting.push_back(driver);
      }
    }
    for (std::size_t probe = 0; probe < program.probes().size(); ++probe) {
      dissenting_by_probe[probe].insert(dissenting.begin(), dissenting.end());
    }
    if (!dissenting.empty()) note("printf", dissenting, "output", "other text");
  }

  ++programs_;
  uncompared_probes_ += program.probes().size() - dissenting_by_probe.size();
  for (const auto& [probe, drivers] : dissenting_by_probe) {
    probes_.add(outcomes.size(), drivers.size());
  }
}

void Tally::add_failure(const std::string& who, const std::string& why, std::uint64_t position) {
  failures_[{who, why}].push_back(position);
}

void Tally::print() const {
  fmt::print("\n{} programs; {} of their probes have no fixed result.\n\n", programs_,
             uncompared_probes_);
  fmt::print("| | compared | the majority agrees | all agree | half agree | fewer agree |\n");
  fmt::print("|---|---|---|---|---|---|\n");
  for (const auto& [label, votes] : {std::pair{"probes", probes_}, {"stored scalars", values_}}) {
    fmt::print("| {} | {} | {} | {} | {} | {} |\n", label,
               votes.majority + votes.half + votes.minority, votes.majority, votes.all, votes.half,
               votes.minority);
  }
  fmt::print("\n| operation | drivers that differ | buffers | example |\n|---|---|---|---|\n");
  for (const auto& [key, kind] : disagreements_) {
    fmt::print("| `{}` | {} | {} | {} |\n", table_cell(key.first), key.second,
               fmt::join(kind.buffers, " "), kind.example);
  }
  fmt::print("\n| not finished by | why | programs |\n|---|---|---|\n");
  for (const auto& [key, positions] : failures_) {
    fmt::print("| {} | {} | {} |\n", key.first, table_cell(key.second), fmt::join(positions, " "));
  }
}

}  // namespace clstress
