// The ways to make a module smaller. Each kind lists its edits, from the end of the module back,
// and the reducer chooses which to apply.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "spirv/module.hpp"

namespace clstress::spirv {

// A copy of a module that is being edited. Instructions keep their indices, and one that is removed
// becomes OpNop.
class Draft {
 public:
  explicit Draft(const Module& original);

  const Module& module;
  std::vector<std::string> passes;  // Of spirv-opt, to run after the edits.
  bool drops_names = false;         // All but those of the kernels' parameters.

  // The draft's copy of one of the module's instructions.
  Instruction& operator[](const Instruction& original);
  void remove(const Instruction& original) { (*this)[original] = {}; }
  // Gives its uses another value, and removes it.
  void replace(const Instruction& original, Id value);
  // Finds or adds a type or a constant.
  Id declare(spv::Op op, Id type, const std::vector<Operand>& operands);

  std::vector<Instruction> finish();
  const Header& header() const { return header_; }

 private:
  // The kernels' parameters keep the names that the side file knows them by, even if an edit moves
  // them.
  void name_arguments();

  Header header_;
  std::vector<Instruction> code_;
  std::map<Id, Id> replacements_;
  std::vector<Instruction> names_;
  std::vector<Instruction> declarations_;
};

using Edit = std::function<void(Draft&)>;
// Throws for an unknown kind. reducer/spirv.cpp has the order in which they are tried.
std::vector<Edit> list_edits(const Module& module, std::string_view kind);

// Whether the functions that stay keep their unused instructions.
enum class Bodies : bool { kept, trimmed };
// Removes what no kernel needs, and the annotations of what is gone.
void remove_dead_code(std::vector<Instruction>& code, Bodies bodies = Bodies::trimmed);
// Removes the blocks that cannot be reached, and the operands of OpPhi for edges that are gone.
void remove_dead_edges(std::vector<Instruction>& code);
// Whether removing it could change what a launch does, even if its result is unused.
bool has_side_effects(const Instruction& instruction);

// After the edits from `first` to before `end`, without dead code. Throws if the result is not
// valid, or no smaller.
Words edited(const Module& module, std::string_view kind, std::size_t first, std::size_t end);

// Without its other entry points, and what only they need.
Words with_only_kernels(const Module& module, const std::vector<std::string>& names);

}  // namespace clstress::spirv
