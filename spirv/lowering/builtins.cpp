// What OpenCL C has as built-in functions: the built-in variables, the set OpenCL.std, and images.
#include "core/text.hpp"
#include "spirv/constructs.hpp"
#include "spirv/kernels.hpp"
#include "spirv/lowering/function_lowering.hpp"

namespace clstress::spirv {
namespace {

constexpr std::pair<spv::BuiltIn, const char*> work_item_functions[]{
    {spv::BuiltInGlobalInvocationId, "get_global_id"},
    {spv::BuiltInGlobalSize, "get_global_size"},
    {spv::BuiltInGlobalOffset, "get_global_offset"},
    {spv::BuiltInGlobalLinearId, "get_global_linear_id"},
    {spv::BuiltInLocalInvocationId, "get_local_id"},
    {spv::BuiltInLocalInvocationIndex, "get_local_linear_id"},
    {spv::BuiltInWorkgroupSize, "get_local_size"},
    {spv::BuiltInEnqueuedWorkgroupSize, "get_enqueued_local_size"},
    {spv::BuiltInWorkgroupId, "get_group_id"},
    {spv::BuiltInNumWorkgroups, "get_num_groups"},
    {spv::BuiltInWorkDim, "get_work_dim"},
    {spv::BuiltInSubgroupId, "get_sub_group_id"},
    {spv::BuiltInSubgroupLocalInvocationId, "get_sub_group_local_id"},
    {spv::BuiltInSubgroupSize, "get_sub_group_size"},
    {spv::BuiltInSubgroupMaxSize, "get_max_sub_group_size"},
    {spv::BuiltInNumSubgroups, "get_num_sub_groups"},
    {spv::BuiltInNumEnqueuedSubgroups, "get_enqueued_num_sub_groups"},
};

bool takes_signed_integers(const std::string& spelling) {
  constexpr std::array with_exponents{"ldexp", "pown",   "rootn",   "ilogb",
                                      "frexp", "remquo", "lgamma_r"};
  return spelling.starts_with("s_") || std::ranges::count(with_exponents, spelling) != 0;
}

}  // namespace

// It is filled wherever it is used, as a private variable.
ir::Register FunctionLowering::builtin_variable(const Instruction& variable,
                                                const Instruction& decoration) {
  for (const auto& [builtin, name] : work_item_functions) {
    if (builtin != decoration[2]) continue;
    const Id type = module_[variable.type][1];
    const ir::Type lanes = register_type(type);
    if (lanes.kind != ir::Kind::unsigned_integer || (lanes.lanes != 1 && lanes.lanes != 3)) break;
    const Register ids = fresh(lanes);
    for (unsigned i = 0; i < lanes.lanes; ++i) {
      call_builtin(name, {{number(i), uint_type}}, lanes.lane(), ids + i);
    }
    const Register pointer = new_variable(name, layout_of(module_, type));
    store(pointer, ids, type, 1);
    return pointer;
  }
  throw Unsupported{"the built-in variable " + decoration.spelling(2)};
}

void FunctionLowering::lower_vector_access(const Instruction& in, Register result,
                                           const std::string& name) {
  constexpr std::array roundings{"_rte", "_rtz", "_rtp", "_rtn"};
  const bool stores = name.starts_with("vstore");
  const ir::Operand data = stores ? operand(in[2], true) : ir::Operand{};
  const ir::Operand offset = operand(in[stores ? 3 : 2]);
  ir::Operand pointer = operand(in[stores ? 4 : 3]);
  if (stores) pointer.at = writable(in[4]);
  const ir::Type type = stores ? data.type : register_type(in.type, true);
  if (!contains(name, "_half")) {
    return emit({.op = stores ? Op::store : Op::load,
                 .type = type,
                 .flags = ir::may_alias,
                 .result = result,
                 .a = advanced(pointer.at, offset, type.bytes * type.lanes),
                 .b = data.at,
                 .c = type.bytes});
  }
  if (!stores) return call_builtin(name, {offset, pointer}, type, result);
  call_builtin(name + (in.spelling(1).ends_with("_r") ? roundings.at(in[5]) : ""),
               {data, offset, pointer});
}

void FunctionLowering::lower_opencl_call(const Instruction& in, Register result) {
  const std::string name = builtin_name(in);
  if (name.starts_with("vload") || name.starts_with("vstore")) {
    return lower_vector_access(in, result, name);
  }
  const bool is_signed = takes_signed_integers(in.spelling(1));
  std::vector<ir::Operand> arguments;
  for (std::size_t i = 2; i < in.size(); ++i) {
    const bool is_low_half = name == "upsample" && i == 3;
    arguments.push_back(operand(in[i], is_signed && !is_low_half));
  }
  call_builtin(name, std::move(arguments), register_type(in.type, is_signed), result);
}

void FunctionLowering::lower_image_access(const Instruction& in, Register result) {
  constexpr std::uint32_t extensions =
      std::uint32_t{spv::ImageOperandsSignExtendMask} | spv::ImageOperandsZeroExtendMask;
  const bool writes = in.op == spv::OpImageWrite;
  const std::size_t mask_index = writes ? 3 : 2;
  const std::uint32_t mask = in.size() > mask_index ? in[mask_index] & ~extensions : 0;
  if (mask != 0 && (mask != spv::ImageOperandsLodMask || known_number(in[mask_index + 1]) != 0)) {
    throw Unsupported{"the image operands of " + in.text};
  }
  const bool is_signed = channel_in(module_, in) == ScalarKind::signed_integer;
  const ir::Type texel = register_type(writes ? module_[in[2]].type : in.type, is_signed);
  const std::string suffix = texel.kind != ir::Kind::floating ? (is_signed ? "i" : "ui")
                             : texel.bytes == 2               ? "h"
                                                              : "f";
  const Register image = value(in[0]);
  std::vector<ir::Operand> arguments{{image, pointer_type()}};
  if (in.op == spv::OpImageSampleExplicitLod) arguments.push_back({image + 1, uint_type});
  arguments.push_back(operand(in[1], true));
  if (!writes) return call_builtin("read_image" + suffix, std::move(arguments), texel, result);
  arguments.push_back({value(in[2]), texel});
  call_builtin("write_image" + suffix, std::move(arguments));
}

bool FunctionLowering::lower_builtin(const Instruction& in, Register result) {
  if (module_.is_opencl_call(in)) {
    lower_opencl_call(in, result);
  } else if (in.op == spv::OpImageRead || in.op == spv::OpImageWrite ||
             in.op == spv::OpImageSampleExplicitLod) {
    lower_image_access(in, result);
  } else if (in.op == spv::OpImageQuerySize || in.op == spv::OpImageQuerySizeLod) {
    if (in.size() > 1 && known_number(in[1]) != 0) return false;
    const ir::Type sizes = register_type(in.type);
    const bool is_array = module_.type_of(in[0])[3] != 0;
    constexpr std::array sides{"get_image_width", "get_image_height", "get_image_depth"};
    for (unsigned i = 0; i < sizes.lanes; ++i) {
      call_builtin(is_array && i + 1 == sizes.lanes ? "get_image_array_size" : sides.at(i),
                   {operand(in[0])}, sizes.lane(), result + i);
    }
  } else {
    return false;
  }
  return true;
}

}  // namespace clstress::spirv
