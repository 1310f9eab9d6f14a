#include "watchdog/worker/device_limits.hpp"

#include <fmt/core.h>

#include "watchdog/worker/arguments.hpp"
#include "watchdog/worker/images.hpp"

namespace clstress::worker {
namespace {

struct ResourceUse {
  const char* what;
  std::uint64_t needed;
  std::uint64_t allowed;  // 0 where the device states no limit.
};

template <class T>
T kernel_value(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info key) {
  return info_value<T>(clGetKernelWorkGroupInfo, kernel, device, key);
}

std::vector<ResourceUse> group_resources(cl_device_id device, cl_kernel kernel,
                                         const LaunchPlan& plan) {
  const auto sides = info_list<std::size_t>(clGetDeviceInfo, device,
                                            cl_device_info{CL_DEVICE_MAX_WORK_ITEM_SIZES});
  std::vector<ResourceUse> uses{{"dimensions", plan.global.size(), sides.size()}};
  std::uint64_t items = 1;
  for (std::size_t i = 0; i < plan.local.size() && i < sides.size(); ++i) {
    uses.push_back({"work-items along one side of a group", plan.local[i], sides[i]});
    items *= plan.local[i];
  }
  uses.push_back({"work-items in a group", items,
                  kernel_value<std::size_t>(kernel, device, CL_KERNEL_WORK_GROUP_SIZE)});
  // The specification has the driver refuse an id that does not fit the device's size_t.
  if (device_value<cl_uint>(device, CL_DEVICE_ADDRESS_BITS) == 32) {
    for (std::size_t i = 0; i < plan.offset.size(); ++i) {
      uses.push_back({"global ids", plan.offset[i] + plan.global[i], UINT32_MAX});
    }
  }
  return uses;
}

std::vector<ResourceUse> argument_resources(cl_device_id device, cl_kernel kernel,
                                            const LaunchPlan& plan) {
  const auto bytes = [&](cl_device_info key) { return device_value<cl_ulong>(device, key); };
  const auto count = [&](cl_device_info key) { return device_value<cl_uint>(device, key); };
  ResourceUse buffer{"bytes in a buffer", 0, bytes(CL_DEVICE_MAX_MEM_ALLOC_SIZE)};
  ResourceUse constant{"bytes in a constant buffer", 0, bytes(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)};
  ResourceUse constants{"constant arguments", 0, count(CL_DEVICE_MAX_CONSTANT_ARGS)};
  ResourceUse local{"bytes of local memory", 0, bytes(CL_DEVICE_LOCAL_MEM_SIZE)};
  ResourceUse samplers{"samplers", 0, count(CL_DEVICE_MAX_SAMPLERS)};
  ResourceUse reads{"images to read", 0, count(CL_DEVICE_MAX_READ_IMAGE_ARGS)};
  ResourceUse writes{"images to write", 0, count(CL_DEVICE_MAX_WRITE_IMAGE_ARGS)};
  ResourceUse packet{"bytes in a pipe's packet", 0, count(CL_DEVICE_PIPE_MAX_PACKET_SIZE)};
  ResourceUse parameters{"bytes of arguments", 0,
                         device_value<std::size_t>(device, CL_DEVICE_MAX_PARAMETER_SIZE)};
  const auto raise = [](ResourceUse& use, std::uint64_t needed) {
    use.needed = std::max(use.needed, needed);
  };
  for (const ArgumentPlan& planned : plan.arguments) {
    const KernelArgument& argument = planned.argument;
    const std::uint64_t size = planned.bytes;
    parameters.needed += argument.kind == ArgumentKind::value ? size : sizeof(cl_mem);
    switch (argument.kind) {
      case ArgumentKind::global: raise(buffer, size); break;
      case ArgumentKind::constant:
        raise(constant, size);
        ++constants.needed;
        break;
      case ArgumentKind::local: local.needed += size; break;
      case ArgumentKind::sampler: ++samplers.needed; break;
      case ArgumentKind::image: ++(argument.access == "read_only" ? reads : writes).needed; break;
      case ArgumentKind::pipe: raise(packet, argument.bytes); break;
      default: break;
    }
  }
  // If the kernel's own local arrays exceed the limit, the driver must return an error, so let it
  // try. Those of a stress case are our own, so they must fit.
  if (local.needed != 0 || plan.load) {
    local.needed += kernel_value<cl_ulong>(kernel, device, CL_KERNEL_LOCAL_MEM_SIZE);
  }
  const ResourceUse all{"bytes of buffers", plan.buffer_bytes(), bytes(CL_DEVICE_GLOBAL_MEM_SIZE)};
  return {buffer, all, constant, constants, local, samplers, reads, writes, packet, parameters};
}

bool can_make(const Session& session, const ArgumentPlan& plan) {
  switch (plan.argument.kind) {
    case ArgumentKind::image: return can_make_image(session, plan);
    case ArgumentKind::sampler:
      return device_value<cl_bool>(session.device, CL_DEVICE_IMAGE_SUPPORT) != 0;
    case ArgumentKind::pipe:
      return device_value<cl_uint>(session.device, CL_DEVICE_MAX_PIPE_ARGS) != 0;
    case ArgumentKind::queue: return has_device_queues(session.device);
    default: return true;
  }
}

}  // namespace

std::optional<std::string> reason_not_to_launch(const Session& session, cl_kernel kernel,
                                                const LaunchPlan& plan) {
  // A vendor's own macros can give the driver another signature than our parser saw.
  const auto count =
      info_value<cl_uint>(clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_NUM_ARGS});
  if (count != plan.arguments.size()) {
    return fmt::format("the driver counts {} arguments, and clstress {}", count,
                       plan.arguments.size());
  }
  for (const ArgumentPlan& planned : plan.arguments) {
    if (!can_make(session, planned)) {
      return fmt::format("the device has no such {} as '{}' needs", name_of(planned.argument.kind),
                         planned.argument.name);
    }
  }
  const auto modes = device_value<cl_bitfield>(session.device, CL_DEVICE_QUEUE_ON_HOST_PROPERTIES);
  if (plan.load && plan.load->out_of_order &&
      (modes & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0) {
    return "the device has no out-of-order queues";
  }
  for (const auto resources_of : {group_resources, argument_resources}) {
    for (const auto& [what, needed, allowed] : resources_of(session.device, kernel, plan)) {
      if (allowed != 0 && needed > allowed) {
        return fmt::format("it needs {} {}, and the device allows {}", needed, what, allowed);
      }
    }
  }
  return std::nullopt;
}

}  // namespace clstress::worker
