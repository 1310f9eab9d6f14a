#include "language/frontend/indexer.hpp"

#include <fmt/core.h>

#include "language/frontend/frontend.hpp"

namespace clstress::frontend {

Indexer::Indexer(clang::ASTContext& context, std::string_view source, ParseReply& reply)
    : context_(context),
      source_(source),
      map_(context, source),
      reply_(reply),
      records_(reply.nodes),
      types_(context, reply.types) {}

void Indexer::index_unit() {
  const Index unit = open(Kind::unit, {});
  node(unit).range = {0, static_cast<std::uint32_t>(source_.size())};
  index_members(*context_.getTranslationUnitDecl());
  close(unit);

  const auto node_of = [&](const clang::Decl* declaration) {
    const auto found = declared_.find(as_written(declaration)->getCanonicalDecl());
    return found != declared_.end() ? found->second : no_index;
  };
  for (const auto& [index, target] : references_) records_[index].target = node_of(target);
  for (const auto& [index, tag] : types_.tags()) reply_.types[index].declaration = node_of(tag);
}

Indexer::Index Indexer::open(Kind kind, clang::SourceRange tokens) {
  if (open_.size() > most_tree_depth) {
    give_up(fmt::format("its syntax nests deeper than the limit of {}", most_tree_depth));
  }
  const std::optional<Range> range = map_.range_of(tokens);
  const auto index = static_cast<Index>(records_.size());
  records_.push_back(
      {.node = {.kind = kind, .editable = range.has_value(), .range = range.value_or(Range{})},
       .parent = open_.empty() ? no_index : open_.back()});
  located_.push_back(range.has_value());
  open_.push_back(index);
  return index;
}

void Indexer::close(Index index) {
  open_.pop_back();
  if (open_.empty()) return;
  Node& parent = node(open_.back());
  // Clang's ranges stop short of a final semicolon, and of the last parenthesis of (int4)(x).
  if (located_[index]) parent.range.end = std::max(parent.range.end, node(index).range.end);
  if (node(index).has_side_effects && parent.is_expression()) parent.has_side_effects = true;
}

void Indexer::require(Index index, Range Node::* part, std::optional<Range> range) {
  if (range && range->begin <= range->end && range->begin >= node(index).range.begin) {
    node(index).*part = *range;
  } else {
    node(index).editable = false;
  }
}

void Indexer::end_at_semicolon(Index index, bool adjacent) {
  if (!located_[index]) return;
  const auto end = map_.semicolon_end(node(index).range.end, adjacent);
  node(index).range.end = end.value_or(node(index).range.end);
  if (!end) node(index).editable = false;
}

void Indexer::refer(Index index, const clang::Decl* target) {
  if (target != nullptr) references_.emplace_back(index, target);
}

void Indexer::set_name(Index index, llvm::StringRef name, clang::SourceRange tokens) {
  node(index).name = name.str();
  require(index, &Node::name_range, map_.range_of(tokens));
}

void index_nodes(clang::ASTContext& context, std::string_view source, ParseReply& reply) {
  Indexer(context, source, reply).index_unit();
}

}  // namespace clstress::frontend
