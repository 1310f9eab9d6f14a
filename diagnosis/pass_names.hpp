// LLVM calls one pass by its class, by its name in a pipeline and by a description. These give it
// one name, which for LLVM's own IR passes is the one that `opt -passes` takes.
#pragma once

#include <string>
#include <string_view>

namespace clstress::diagnosis {

constexpr const char* instruction_selection = "instruction selection";
constexpr const char* register_allocation = "register allocation";
constexpr const char* assembly_printer = "assembly printer";
constexpr const char* work_item_loops = "work-item loops";

// "llvm::InstCombinePass" and "instcombine<max-iterations=1>" give "instcombine". Empty for a pass
// manager, an adaptor, and a pass that has no name.
std::string canonical_pass_name(std::string_view name);

}  // namespace clstress::diagnosis
