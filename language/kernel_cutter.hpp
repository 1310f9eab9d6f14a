// Cuts a program down to some of its kernels, and the functions, types, constants, macros and
// pragmas that those need.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "language/outline.hpp"
#include "language/parser.hpp"

namespace clstress {

// Making one takes time linear in the program, and each cut time linear in its result. The program
// need not compile.
class KernelCutter {
 public:
  KernelCutter(const TestCase& test, Parser& parser, const std::filesystem::path& folder = {});

  // In the source's order. A launch that names its kernel leaves only that one.
  const std::vector<std::string>& kernels() const { return kernels_; }
  std::size_t bytes() const { return outline_.text.size(); }  // With the included files.

  // What included files give is copied in. Conditionals and macros are left to the compiler. A
  // kernel that one of these calls stays too, and the launch loses the arguments of those that go.
  // Messages name the lines and files of the whole program. Throws for a name that is not a
  // kernel's.
  TestCase cut(const std::vector<std::string>& names) const;

 private:
  // A directive, or code between directives.
  struct Piece {
    std::string text;
    std::string keyword;  // Of a directive.
    std::size_t origin = 0;
    std::uint32_t line = 0;
    std::uint32_t last_line = 0;
    std::uint32_t column = 0;
  };
  // Pieces that stay or go together: a declaration, or the definition of a macro.
  struct Group {
    std::vector<std::size_t> pieces;
    std::vector<std::string> uses;
  };

  void split_into_pieces();
  void add_piece(std::size_t group, Range range, std::string_view keyword);
  void refuse_unknown(const std::string& name) const;
  std::vector<std::size_t> needed_groups(const std::vector<std::string>& names) const;
  std::vector<const Piece*> pieces_of(const std::vector<std::size_t>& groups) const;
  std::string text_of(const std::vector<const Piece*>& pieces) const;
  Launch launch_for(const std::vector<std::size_t>& groups) const;

  TestCase test_;  // Without its source and its launch's arguments.
  std::map<std::string, ArgumentValue> arguments_;
  Outline outline_;
  std::vector<std::string> kernels_;
  std::string only_kernel_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<Piece> pieces_;
  std::vector<Group> groups_;  // One for each declaration, then one for the rest, then the macros.
  std::unordered_map<std::string, std::vector<std::size_t>> declaring_;  // Groups, by name.
  std::set<std::string> argument_keys_;  // "NAME" and "KERNEL.NAME", of every kernel.
};

}  // namespace clstress
