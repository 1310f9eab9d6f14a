#include "reducer/passes/pass.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace clstress::passes {
namespace {

void rename_arguments(Launch& sizes, const std::map<std::string, std::string>& new_names) {
  std::map<std::string, ArgumentValue> renamed;
  for (const auto& [key, value] : sizes.arguments) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(key, '.')) {
      const auto found = new_names.find(std::string(part));
      parts.emplace_back(found != new_names.end() ? found->second : part);
    }
    renamed[join(parts, ".")] = value;
  }
  sizes.arguments = std::move(renamed);
  if (new_names.contains(sizes.kernel)) sizes.kernel = new_names.at(sizes.kernel);
}

}  // namespace

std::span<const Token> PassInput::tokens_in(Range range) const {
  const auto start = [](const Token& token) { return token.range.begin; };
  return {std::ranges::lower_bound(tokens, range.begin, {}, start),
          std::ranges::lower_bound(tokens, std::max(range.begin, range.end), {}, start)};
}

bool EditedRanges::overlaps(const std::vector<Edit>& edits) const {
  return std::ranges::any_of(edits, [this](const Edit& edit) {
    const auto after = ends_.lower_bound(edit.range.end);
    return after != ends_.begin() && std::prev(after)->second > edit.range.begin;
  });
}

void EditedRanges::add(const std::vector<Edit>& edits) {
  for (const Edit& edit : edits) {
    std::uint32_t& end = ends_[edit.range.begin];
    end = std::max(end, edit.range.end);
  }
}

TestCase applied(const TestCase& test, const std::vector<const Opportunity*>& chosen) {
  TestCase result = test;
  EditedRanges edited;
  std::vector<Edit> edits;
  std::map<std::string, std::string> new_names;
  for (const Opportunity* opportunity : chosen) {
    if (edited.overlaps(opportunity->edits)) continue;
    edited.add(opportunity->edits);
    edits.insert(edits.end(), opportunity->edits.begin(), opportunity->edits.end());
    if (opportunity->change_settings) opportunity->change_settings(result);
    if (!opportunity->renaming.first.empty()) new_names.insert(opportunity->renaming);
  }
  std::optional<std::string> source = apply_edits(test.source, std::move(edits));
  if (!source) return test;
  result.source = std::move(*source);
  rename_arguments(result.launch, new_names);
  return result;
}

TestCase applied(const TestCase& test, const Opportunities& all) {
  std::vector<const Opportunity*> chosen;
  for (const Opportunity& opportunity : all) chosen.push_back(&opportunity);
  return applied(test, chosen);
}

}  // namespace clstress::passes
