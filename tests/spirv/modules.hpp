// Modules for the tests: written by hand, or made from OpenCL C.
#pragma once

#include <gtest/gtest.h>

#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/spirv_route.hpp"
#include "core/text.hpp"

namespace clstress::testing {

// The kernel k(global int* out, int n), where %at is out + get_global_id(0), with this body.
inline std::string module_with(const std::string& body, const std::string& decorations = "") {
  return R"(OpCapability Addresses
OpCapability Kernel
OpCapability Int64
%std = OpExtInstImport "OpenCL.std"
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %k "k" %ids
OpName %out "out"
OpName %n "n"
OpDecorate %ids BuiltIn GlobalInvocationId
)" + decorations +
         R"(
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 0
%long = OpTypeInt 64 0
%long3 = OpTypeVector %long 3
%to_ids = OpTypePointer Input %long3
%global = OpTypePointer CrossWorkgroup %int
%private = OpTypePointer Function %int
%signature = OpTypeFunction %void %global %int
%zero = OpConstant %int 0
%one = OpConstant %int 1
%forty = OpConstant %int 40
%most = OpConstant %int 2147483647
%ids = OpVariable %to_ids Input
%k = OpFunction %void None %signature
%out = OpFunctionParameter %global
%n = OpFunctionParameter %int
%entry = OpLabel
%unset = OpVariable %private Function
%all = OpLoad %long3 %ids
%id = OpCompositeExtract %long %all 0
%at = OpInBoundsPtrAccessChain %global %out %id
)" + body +
         "\nOpReturn\nOpFunctionEnd\n";
}

inline std::string compiled(const std::string& source, const std::string& level = "",
                            const std::string& options = "-cl-std=CL1.2") {
  const ScratchFolder folder;
  write_file(folder.path() / "k.cl", source, Durability::cached);
  auto commands = producer_commands("llvm-spirv-15" + level, full_dialect(), "k");
  commands.front().insert(commands.front().end(), {options, "-fno-discard-value-names"});
  for (const std::vector<std::string>& words : commands) {
    const Completion run = run_process({.words = words, .directory = folder.path()}, 120);
    EXPECT_EQ(run.exit_code, 0) << run.output;
  }
  return read_file(folder.path() / "k.spv");
}

}  // namespace clstress::testing
