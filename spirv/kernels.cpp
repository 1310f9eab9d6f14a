#include "spirv/kernels.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/core.h>

#include "spirv/layout.hpp"

namespace clstress::spirv {
namespace {

constexpr std::size_t most_fields = 1024;

// A module's integers have no sign, so they are listed as signed.
void describe_data(const Module& module, Id type, KernelArgument& argument) {
  argument.bytes = static_cast<std::uint32_t>(layout_of(module, type).bytes);
  argument.type = module[type].op == spv::OpTypeStruct ? "struct" : "void";
  for (const Part& part : parts_of(module, type, most_fields)) {
    const Instruction& lane = lane_type(module, part.type);
    if (lane.op != spv::OpTypeInt && lane.op != spv::OpTypeFloat) continue;
    const std::uint64_t lanes = std::max<std::uint64_t>(count_members(module, part.type), 1);
    const auto bytes = static_cast<std::uint32_t>(layout_of(module, lane.result).bytes);
    for (std::uint64_t i = 0; i < lanes && argument.fields.size() < most_fields; ++i) {
      argument.fields.push_back(
          {static_cast<std::uint32_t>(part.offset + i * bytes), bytes,
           lane.op == spv::OpTypeFloat ? ScalarKind::floating : ScalarKind::signed_integer});
    }
    if (part.type == type) {
      argument.type = scalar_name(lane, true) + (lanes > 1 ? std::to_string(lanes) : "");
    }
  }
}

std::string access_name(std::uint32_t qualifier) {
  return qualifier == spv::AccessQualifierReadOnly    ? "read_only"
         : qualifier == spv::AccessQualifierWriteOnly ? "write_only"
                                                      : "read_write";
}

// Follows an image through variables and calls to where it is read or written.
void find_channel(const Module& module, Id image, std::set<Id>& followed, ScalarKind& channel) {
  if (!followed.insert(image).second) return;
  for (const Instruction* user : module.users_of(image)) {
    switch (user->op) {
      case spv::OpImageRead:
      case spv::OpImageWrite:
      case spv::OpImageSampleExplicitLod: channel = channel_in(module, *user); break;
      case spv::OpStore: find_channel(module, (*user)[0], followed, channel); break;
      case spv::OpLoad:
      case spv::OpCopyObject:
      case spv::OpPtrCastToGeneric:
      case spv::OpSampledImage: find_channel(module, user->result, followed, channel); break;
      case spv::OpFunctionCall:
        for (std::size_t i = 1; i < user->size(); ++i) {
          if ((*user)[i] != image) continue;
          find_channel(module, module.parameters_of((*user)[0])[i - 1].result, followed, channel);
        }
        break;
      default: break;
    }
  }
}

void describe_image(const Module& module, const Instruction& parameter, KernelArgument& argument) {
  enum : std::uint8_t { dimensions = 1, depth, arrayed, multisampled, access = 7 };
  const Instruction& type = module[parameter.type];
  argument.kind = ArgumentKind::image;
  argument.type =
      fmt::format("image{}{}{}{}_t",
                  type[dimensions] == spv::DimBuffer ? "1d_buffer"
                  : type[dimensions] == spv::Dim1D   ? "1d"
                  : type[dimensions] == spv::Dim3D   ? "3d"
                                                     : "2d",
                  type[arrayed] != 0 ? "_array" : "", type[multisampled] != 0 ? "_msaa" : "",
                  type[depth] == 1 ? "_depth" : "");
  argument.access = access_name(type.size() > access ? type[access] : 0);
  std::set<Id> followed;
  find_channel(module, parameter.result, followed, argument.channel);
}

KernelArgument describe_argument(const Module& module, const Instruction& parameter) {
  const Instruction& type = module[parameter.type];
  KernelArgument argument{.bytes = module.address_bytes()};
  if (type.op == spv::OpTypeImage) {
    describe_image(module, parameter, argument);
  } else if (type.op == spv::OpTypeSampler) {
    argument.kind = ArgumentKind::sampler;
    argument.type = "sampler_t";
  } else if (type.op == spv::OpTypeQueue) {
    argument.kind = ArgumentKind::queue;
    argument.type = "queue_t";
  } else if (type.op == spv::OpTypePipe) {
    // The type of a pipe's packets is not in the module.
    argument = {.kind = ArgumentKind::pipe, .type = "int", .bytes = 4};
    argument.access = access_name(type[0]);
  } else if (type.op == spv::OpTypePointer) {
    // A struct that is passed by value is a pointer to a private copy.
    argument.kind = type[0] == spv::StorageClassFunction          ? ArgumentKind::value
                    : type[0] == spv::StorageClassWorkgroup       ? ArgumentKind::local
                    : type[0] == spv::StorageClassUniformConstant ? ArgumentKind::constant
                                                                  : ArgumentKind::global;
    describe_data(module, type[1], argument);
  } else {
    describe_data(module, parameter.type, argument);
  }
  return argument;
}

bool is_identifier(const std::string& name) {
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
         std::ranges::all_of(name,
                             [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; });
}

}  // namespace

ScalarKind channel_in(const Module& module, const Instruction& access) {
  const bool writes = access.op == spv::OpImageWrite;
  const Id texel = writes ? module[access[2]].type : access.type;
  if (lane_type(module, texel).op == spv::OpTypeFloat) return ScalarKind::floating;
  const std::size_t mask = writes ? 3 : 2;
  return access.size() > mask && (access[mask] & spv::ImageOperandsSignExtendMask) != 0
             ? ScalarKind::signed_integer
             : ScalarKind::unsigned_integer;
}

KernelSignature signature_of(const Module& module, const Instruction& entry_point) {
  KernelSignature kernel{.name = entry_point.string(2)};
  const Code parameters = module.parameters_of(entry_point[1]);
  const Code of_body = module.parameters_of(module.body_of(entry_point));
  std::set<std::string> taken;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    std::string name = module.name_of(parameters[i].result);
    if (!is_identifier(name)) name = module.name_of(of_body[i].result);
    if (!is_identifier(name) || taken.contains(name)) name = fmt::format("arg{}", i);
    while (!taken.insert(name).second) name += '_';
    kernel.arguments.emplace_back(describe_argument(module, parameters[i])).name = name;
  }
  for (const Instruction* mode : module.users_of(entry_point[1])) {
    const bool has_ids = mode->op == spv::OpExecutionModeId;
    if ((mode->op != spv::OpExecutionMode && !has_ids) ||
        (*mode)[1] != (has_ids ? spv::ExecutionModeLocalSizeId : spv::ExecutionModeLocalSize)) {
      continue;
    }
    kernel.required_group.clear();
    for (std::size_t i = 2; i < mode->size(); ++i) {
      kernel.required_group.push_back(std::max<std::uint64_t>(
          has_ids ? constant_value(module, (*mode)[i]).value_or(1) : (*mode)[i], 1));
    }
  }
  return kernel;
}

}  // namespace clstress::spirv
