#include "language/edits.hpp"

#include <algorithm>

namespace clstress {

std::optional<std::string> edited_text(std::string_view source, Range range,
                                       std::vector<Edit> edits) {
  std::ranges::stable_sort(
      edits, {}, [](const Edit& edit) { return std::pair(edit.range.begin, edit.range.end); });
  std::string edited;
  std::uint32_t copied = range.begin;
  for (const Edit& edit : edits) {
    if (edit.range.begin < copied || edit.range.end > range.end) return std::nullopt;
    if (edit.range.end < edit.range.begin) return std::nullopt;
    edited.append(source.substr(copied, edit.range.begin - copied)).append(edit.text);
    copied = edit.range.end;
  }
  return edited.append(source.substr(copied, range.end - copied));
}

std::optional<std::string> apply_edits(std::string_view source, std::vector<Edit> edits) {
  return edited_text(source, {0, static_cast<std::uint32_t>(source.size())}, std::move(edits));
}

}  // namespace clstress
