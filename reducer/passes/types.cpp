// float8 a; struct s b;  ->  int a; int b;  or failing that, float a;  or int8 a;
// One type changes throughout the file.
#include "language/numeric.hpp"
#include "reducer/passes/editing.hpp"

namespace clstress::passes {
namespace {

// Where each numeric, tagged or aliased type is written, outside its own definition.
std::map<std::string, std::vector<Range>> type_mentions(const PassInput& input) {
  std::map<std::string_view, Range> definitions;
  for (const Node& node : input.program.nodes) {
    const bool is_type =
        node.kind == Kind::alias || node.kind == Kind::record || node.kind == Kind::enumeration;
    if (is_type && node.editable) definitions[node.name] = node.parent->range;
  }
  std::map<std::string, std::vector<Range>> mentions;
  const Token* previous = nullptr;
  for (const Token& token : input.tokens) {
    const auto defined = definitions.find(token.text);
    if (defined != definitions.end() ? !defined->second.covers(token.range)
                                     : token.text != "int" && numeric_of(token.text)) {
      const bool is_tag =
          previous != nullptr &&
          (previous->text == "struct" || previous->text == "union" || previous->text == "enum");
      mentions[std::string(token.text)].push_back(
          {is_tag ? previous->range.begin : token.range.begin, token.range.end});
    }
    previous = &token;
  }
  return mentions;
}

}  // namespace

Opportunities types(const PassInput& input) {
  Opportunities found;
  for (const auto& [name, ranges] : type_mentions(input)) {
    std::vector<std::string> simpler{"int"};
    if (const auto numeric = numeric_of(name)) {
      const Numeric usual = numeric->is_float() ? float_type : int_type;
      for (const Numeric other : {usual, numeric->scalar(), usual.with_width(numeric->width)}) {
        if (other != *numeric && std::ranges::count(simpler, other.name()) == 0) {
          simpler.push_back(other.name());
        }
      }
    }
    for (unsigned level = 0; level < simpler.size(); ++level) {
      Opportunity change{.level = level};
      for (const Range range : ranges) change.edits.push_back(replace(range, simpler[level]));
      found.push_back(std::move(change));
    }
  }
  return found;
}

}  // namespace clstress::passes
