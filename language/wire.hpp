// The messages between Parser and its helper. Both are built together, so the bytes are simply the
// members in order; pointers travel as indices.
#pragma once

#include <string>
#include <vector>

#include "core/dialect.hpp"
#include "language/ir.hpp"
#include "language/outline.hpp"
#include "language/program.hpp"

namespace clstress {

constexpr int parser_descriptor = 3;

// Past these limits the parser gives up.
constexpr unsigned most_tree_depth = 4096;
constexpr std::uint64_t most_parser_memory = 4ULL << 30;
constexpr std::size_t most_expanded_tokens(std::size_t source_bytes) {
  return 2'000'000 + 4 * source_bytes;
}
constexpr unsigned most_parser_seconds(std::size_t source_bytes) {
  return 10 + static_cast<unsigned>(source_bytes >> 18);
}

enum class ParseTask : std::uint8_t { check, parse, flatten, format, builtins, lower, outline };

struct ParseRequest {
  ParseTask task = ParseTask::check;
  std::string source;
  std::vector<std::string> options;
  std::string folder;
  Dialect dialect;
};

constexpr std::int32_t no_index = -1;

struct TypeRecord {
  Type type;
  std::int32_t element = no_index;
  std::int32_t declaration = no_index;
};

struct NodeRecord {
  Node node;
  std::int32_t parent = no_index;
  std::int32_t target = no_index;
  std::int32_t type = 0;
  std::int32_t converted = 0;
};

struct OverloadRecord {
  std::string name;
  bool of_compiler = false;
  bool is_pure = false;
  std::vector<std::int32_t> types;  // The result, then the parameters.
};

struct ParseReply {
  Diagnosis diagnosis;
  std::string text;
  std::vector<KernelSignature> kernels;
  std::vector<TypeRecord> types;  // The first is `other`.
  std::vector<NodeRecord> nodes;
  std::vector<OverloadRecord> overloads;
  ir::Module module;
  Outline outline;
};

inline ParseReply giving_up(const std::string& cause) {
  return {.diagnosis = {{{.kind = Diagnosis::gave_up_kind, .text = cause}}}};
}

std::string encode(ParseRequest request);
std::string encode(ParseReply reply);
ParseRequest decode_parse_request(std::string_view bytes);
ParseReply decode_reply(std::string_view bytes);

}  // namespace clstress
