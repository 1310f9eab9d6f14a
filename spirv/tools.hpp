// SPIRV-Tools' validator, assembler, disassembler and optimiser. Each failure is an Error with the
// library's message, on one line.
#pragma once

#include <string>
#include <vector>

#include <spirv-tools/libspirv.h>

#include "spirv/module.hpp"

namespace clstress::spirv {

// A context for one call of the library.
class Tools {
 public:
  explicit Tools(int version = newest_version);
  Tools(const Tools&) = delete;
  Tools& operator=(const Tools&) = delete;
  ~Tools();

  static constexpr int newest_version = 160;

  spv_context context() const { return context_; }
  spv_diagnostic* diagnostic() { return &diagnostic_; }
  void check(spv_result_t result) const;

 private:
  spv_context context_;
  spv_diagnostic diagnostic_ = nullptr;
};

// By the rules of `spirv-val --target-env spv1.N`, for the module's own version.
void validate(const Words& words);
// Ids that are written as numbers keep them.
Words assemble(std::string_view text, int version);
// With no header.
std::string disassemble(const Words& words, bool with_names);
// `passes` are spirv-opt's flags, without their dashes. The result is not validated.
Words optimise(const Words& words, const std::vector<std::string>& passes);

}  // namespace clstress::spirv
