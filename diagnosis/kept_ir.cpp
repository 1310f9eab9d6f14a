#include "diagnosis/kept_ir.hpp"

#include "core/text.hpp"

namespace clstress::diagnosis {
namespace {

// Cuts each quoted path to its last part, and empties a `directory:`.
std::string without_folders(std::string_view line) {
  std::vector<std::string> pieces;
  for (std::string_view piece : split(line, '"')) {
    if (pieces.size() % 2 == 1) {
      piece.remove_prefix(pieces.back().ends_with("directory: ") ? piece.size()
                                                                 : piece.rfind('/') + 1);
    }
    pieces.emplace_back(piece);
  }
  return join(pieces, "\"") + (line.ends_with('"') ? "\"" : "");
}

}  // namespace

std::string read_llvm_ir(const fs::path& file) {
  std::error_code error;
  if (fs::file_size(file, error) > most_ir_bytes || error) return "";
  const std::string text = read_file(file);
  std::string ir;
  for (const std::string_view line : split(text, '\n')) {
    if (line.starts_with("; ModuleID") || line.starts_with("source_filename")) continue;
    const bool has_paths =
        line.starts_with('!') && (contains(line, "!DIFile(") || contains(line, "!DICompileUnit("));
    ir += (has_paths ? without_folders(line) : std::string(line)) + '\n';
  }
  return ir;
}

}  // namespace clstress::diagnosis
