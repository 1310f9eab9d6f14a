#include "spirv/device_support.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "language/portability.hpp"

namespace clstress::spirv {
namespace {

struct Grant {
  std::string_view needs;   // Capabilities and SPIR-V extensions.
  std::string_view claims;  // Any of these is enough; "2.0" is that version of OpenCL C.
};

constexpr std::string_view always_granted =
    "Addresses Float16Buffer Int16 Int8 Kernel Linkage Vector16";

constexpr Grant grants[]{
    {"Float64", "cl_khr_fp64"},
    {"Float16", "cl_khr_fp16"},
    {"Int64Atomics", "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"},
    {"ImageBasic LiteralSampler Sampled1D Image1D SampledBuffer ImageBuffer", "__opencl_c_images"},
    {"ImageReadWrite", "2.0 __opencl_c_read_write_images"},
    {"ImageMipmap", "cl_khr_mipmap_image"},
    {"GenericPointer", "2.0 __opencl_c_generic_address_space"},
    {"Groups",
     "2.0 __opencl_c_work_group_collective_functions __opencl_c_subgroups cl_khr_subgroups"},
    {"Pipes", "2.0 __opencl_c_pipes"},
    {"DeviceEnqueue", "2.0 __opencl_c_device_enqueue"},
    {"SubgroupDispatch", "__opencl_c_subgroups cl_khr_subgroups"},
    {"NamedBarrier", "cl_khr_subgroup_named_barrier"},
    {"GroupNonUniform",
     "cl_khr_subgroup_non_uniform_vote cl_khr_subgroup_ballot cl_khr_subgroup_shuffle"},
    {"GroupNonUniformVote", "cl_khr_subgroup_non_uniform_vote"},
    {"GroupNonUniformBallot", "cl_khr_subgroup_ballot"},
    {"GroupNonUniformArithmetic", "cl_khr_subgroup_non_uniform_arithmetic"},
    {"GroupNonUniformShuffle", "cl_khr_subgroup_shuffle"},
    {"GroupNonUniformShuffleRelative", "cl_khr_subgroup_shuffle_relative"},
    {"GroupNonUniformClustered", "cl_khr_subgroup_clustered_reduce"},
    {"GroupNonUniformRotateKHR SPV_KHR_subgroup_rotate", "cl_khr_subgroup_rotate"},
    {"BitInstructions SPV_KHR_bit_instructions", "cl_khr_extended_bit_ops"},
    {"DotProduct DotProductInput4x8Bit DotProductInput4x8BitPacked SPV_KHR_integer_dot_product",
     "cl_khr_integer_dot_product"},
    {"ExpectAssumeKHR SPV_KHR_expect_assume", "cl_khr_expect_assume"},
    {"ShaderClockKHR SPV_KHR_shader_clock", "cl_khr_kernel_clock"},
    {"GroupUniformArithmeticKHR SPV_KHR_uniform_group_instructions",
     "cl_khr_work_group_uniform_arithmetic"},
    {"AtomicFloat16AddEXT AtomicFloat32AddEXT AtomicFloat64AddEXT AtomicFloat16MinMaxEXT "
     "AtomicFloat32MinMaxEXT AtomicFloat64MinMaxEXT SPV_EXT_shader_atomic_float_add "
     "SPV_EXT_shader_atomic_float16_add SPV_EXT_shader_atomic_float_min_max",
     "cl_ext_float_atomics"},
    {"SubgroupShuffleINTEL SubgroupBufferBlockIOINTEL SubgroupImageBlockIOINTEL "
     "SPV_INTEL_subgroups",
     "cl_intel_spirv_subgroups"},
    {"SPV_KHR_linkonce_odr", "cl_khr_spirv_linkonce_odr"},
    {"SPV_KHR_no_integer_wrap_decoration", "cl_khr_spirv_no_integer_wrap_decoration"},
};

bool has_word(std::string_view list, std::string_view word) {
  return std::ranges::count(split(list, ' '), word) != 0;
}

bool is_claimed(const std::string& need, const Dialect& dialect) {
  if (has_word(always_granted, need)) return true;
  if (need == "Int64") return has_64_bit_integers(dialect);
  return std::ranges::any_of(grants, [&](const Grant& grant) {
    return has_word(grant.needs, need) &&
           std::ranges::any_of(split(grant.claims, ' '), [&](std::string_view claim) {
             return claim == "2.0" ? dialect.has_version(200) : dialect.has(claim);
           });
  });
}

std::string version_text(int version) { return fmt::format("1.{}", version / 10 % 10); }

}  // namespace

std::string reason_to_withhold(const Module& module, const Dialect& dialect) {
  if (dialect.spirv_versions.empty()) return "is SPIR-V, which the target does not take";
  if (std::ranges::count(dialect.spirv_versions, module.version()) == 0) {
    std::vector<std::string> taken;
    std::ranges::transform(dialect.spirv_versions, std::back_inserter(taken), version_text);
    return fmt::format("is SPIR-V {}, and the target takes only {}", version_text(module.version()),
                       join(taken, ", "));
  }
  if (8 * module.address_bytes() != dialect.address_bits) {
    return fmt::format("has {}-bit addresses, and the target {}-bit ones",
                       8 * module.address_bytes(), dialect.address_bits);
  }
  return "";
}

std::string unclaimed_need(const Module& module, const File& file, const Dialect& dialect) {
  if (file.is_big_endian) return "is big-endian, and a driver need take only the host's byte order";
  for (const Instruction& instruction : module.code) {
    const bool is_capability = instruction.op == spv::OpCapability;
    if (!is_capability && instruction.op != spv::OpExtension) continue;
    const std::string need = is_capability ? instruction.spelling(0) : instruction.string(0);
    if (!is_claimed(need, dialect)) {
      return fmt::format("needs the {} {}, which the target does not claim",
                         is_capability ? "capability" : "extension", need);
    }
  }
  for (const Instruction* function : module.all(spv::OpFunction)) {
    const Instruction* linkage =
        module.decoration(function->result, spv::DecorationLinkageAttributes);
    if (linkage != nullptr && (*linkage)[3] == spv::LinkageTypeImport &&
        !module.users_of(function->result).empty()) {
      return fmt::format("imports the function {}, which the target need not have",
                         linkage->string(2));
    }
  }
  return "";
}

}  // namespace clstress::spirv
