#include "triage/workarounds/proposer.hpp"

#include "core/text.hpp"

namespace clstress::workarounds {
namespace {

// Where the blanks before an offset begin.
std::size_t blanks_before(const std::string& source, std::size_t offset) {
  return std::string_view(source).substr(0, offset).find_last_not_of(" \t") + 1;
}

}  // namespace

std::size_t ProposerInput::line_of(Range range) const {
  return 1 + std::ranges::count(std::string_view(program.source).substr(0, range.begin), '\n');
}

std::string ProposerInput::quoted(Range range) const {
  constexpr std::size_t longest = 48;
  const std::string_view text = std::string_view(program.source).substr(range.begin, range.size());
  std::size_t shown = std::min({text.find_first_of("\r\n"), text.size(), longest});
  while (shown < text.size() && shown > 0 && (text[shown] & 0xC0) == 0x80) --shown;
  return fmt::format("'{}{}'", text.substr(0, shown), shown < text.size() ? " ..." : "");
}

std::string ProposerInput::line_break_before(const Node& node) const {
  const std::size_t start = blanks_before(program.source, node.range.begin);
  if (start == 0 || program.source[start - 1] != '\n') return " ";
  const bool is_crlf = start > 1 && program.source[start - 2] == '\r';
  return (is_crlf ? "\r\n" : "\n") + program.source.substr(start, node.range.begin - start);
}

Edit ProposerInput::erase(Range range) const {
  const std::string& source = program.source;
  const auto start = static_cast<std::uint32_t>(blanks_before(source, range.begin));
  const auto end = static_cast<std::uint32_t>(
      std::min(source.find_first_not_of(" \t\r", range.end), source.size()));
  if ((start == 0 || source[start - 1] == '\n') && source[end] == '\n')
    return {{start, end + 1}, ""};
  return {{range.begin, source[end] == '\n' ? range.end : end}, ""};
}

Edit ProposerInput::erase_statement(const Node& statement) const {
  const Kind holder = statement.parent->kind;
  const bool in_list = holder == Kind::block || holder == Kind::unit || holder == Kind::record;
  return in_list ? erase(statement.range) : Edit{statement.range, "{}"};
}

std::string ProposerInput::unused_name(const std::string& stem) const {
  std::string name = stem;
  while (contains(program.source, name) || contains(test.options, name)) name += '_';
  return name;
}

std::optional<std::string> zero_of(const Type& type) {
  if (type.kind == TypeKind::vector) return "((" + type.name + ")0)";
  if (type.kind == TypeKind::floating) return "0.0f";
  const bool is_number = type.kind == TypeKind::integer || type.kind == TypeKind::boolean ||
                         type.kind == TypeKind::enumeration;
  return is_number ? std::optional<std::string>("0") : std::nullopt;
}

const Node* call_of(const Node& statement) {
  const bool is_call = statement.kind == Kind::expression_statement && statement.editable &&
                       statement[0].kind == Kind::call && statement[0].editable;
  return is_call ? &statement[0] : nullptr;
}

bool is_helper(const Node& function) {
  return !function.is_kernel && body_of(function) != nullptr && !function.uses.empty();
}

}  // namespace clstress::workarounds
