// int none[0];  ->  int none[1];
#include "triage/workarounds/proposer.hpp"

namespace clstress::workarounds {

Proposals array_sizes(const ProposerInput& input) {
  Proposals found;
  for (const Kind kind : {Kind::variable, Kind::field, Kind::alias}) {
    for (const Node& array : input.all(kind)) {
      if (array.type->kind != TypeKind::array || array.type->count != 0) continue;
      const std::string_view source = input.program.source;
      const std::size_t open = source.find('[', array.name_range.end);
      const std::size_t close = source.find(']', open);
      if (close >= array.range.end) continue;
      const Range size{static_cast<std::uint32_t>(open + 1), static_cast<std::uint32_t>(close)};
      found.push_back(
          {fmt::format("Give the array '{}' one element", array.name), {{size, "1"}}, 1});
    }
  }
  return found;
}

}  // namespace clstress::workarounds
