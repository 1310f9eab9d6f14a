#include "watchdog/worker/arguments.hpp"

#include <algorithm>

#include "watchdog/worker/images.hpp"

namespace clstress::worker {
namespace {

void fill_with(std::span<char> bytes, const std::string& pattern) {
  for (std::size_t at = 0; !pattern.empty() && at < bytes.size(); at += pattern.size()) {
    pattern.copy(&bytes[at], bytes.size() - at);
  }
}

std::string bytes_of(const ArgumentPlan& plan) {
  std::string bytes(plan.bytes, '\0');
  fill_with(bytes, plan.pattern);
  return bytes;
}

cl_mem make_buffer(JobState& job, const ArgumentPlan& plan) {
  const Session& session = job.session;
  const auto make = [&](cl_mem_flags flags, void* bytes) {
    return job.arguments.make("clCreateBuffer", clCreateBuffer, session.context,
                              CL_MEM_READ_WRITE | flags, plan.bytes, bytes);
  };
  if ((device_value<cl_device_type>(session.device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU) == 0) {
    return make(CL_MEM_COPY_HOST_PTR, bytes_of(plan).data());
  }
  const auto alignment_bits = device_value<cl_uint>(session.device, CL_DEVICE_MEM_BASE_ADDR_ALIGN);
  const GuardedMemory& memory = job.memories.emplace_back(plan.bytes, alignment_bits / 8);
  fill_with(memory.buffer(), plan.pattern);
  return make(CL_MEM_USE_HOST_PTR, memory.buffer().data());
}

cl_int set_object(cl_kernel kernel, cl_uint index, void* object) {
  return clSetKernelArg(kernel, index, sizeof object, static_cast<const void*>(&object));
}

cl_int set_argument(JobState& job, cl_kernel kernel, cl_uint index, const ArgumentPlan& plan,
                    std::vector<cl_mem>& buffers) {
  cl_mem& buffer = buffers[index];
  cl_context context = job.session.context;
  switch (plan.argument.kind) {
    case ArgumentKind::value:
      return clSetKernelArg(kernel, index, plan.bytes, bytes_of(plan).data());
    case ArgumentKind::local: return clSetKernelArg(kernel, index, plan.bytes, nullptr);
    case ArgumentKind::global:
    case ArgumentKind::constant:
      if (!plan.is_null) buffer = plan.same_as ? buffers.at(*plan.same_as) : make_buffer(job, plan);
      return set_object(kernel, index, buffer);
    case ArgumentKind::image:
      buffer = make_image(job, plan);
      return set_object(kernel, index, buffer);
    case ArgumentKind::sampler:
      return set_object(
          kernel, index,
          job.arguments.make("clCreateSampler", clCreateSampler, context,
                             plan.sampler.normalized ? CL_TRUE : CL_FALSE,
                             opencl_code(plan.sampler.addressing),
                             plan.sampler.linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST));
    case ArgumentKind::pipe:
      return set_object(kernel, index,
                        job.arguments.make("clCreatePipe", clCreatePipe, context, 0,
                                           plan.argument.bytes, pipe_packets, nullptr));
    case ArgumentKind::queue: return set_object(kernel, index, make_device_queue(job));
  }
  return CL_INVALID_ARG_VALUE;
}

}  // namespace

std::vector<cl_mem> set_arguments(JobState& job, cl_kernel kernel, const LaunchPlan& plan) {
  std::vector<cl_mem> buffers(plan.arguments.size());
  for (cl_uint index = 0; index < plan.arguments.size(); ++index) {
    check(set_argument(job, kernel, index, plan.arguments[index], buffers), "clSetKernelArg");
  }
  return buffers;
}

bool has_device_queues(cl_device_id device) {
  return device_value<cl_uint>(device, CL_DEVICE_MAX_ON_DEVICE_QUEUES) != 0;
}

cl_command_queue make_device_queue(JobState& job) {
  // Asking for the default queue again retains the same one.
  const std::array<cl_queue_properties, 3> properties{
      CL_QUEUE_PROPERTIES,
      CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT, 0};
  return job.arguments.make("clCreateCommandQueueWithProperties",
                            clCreateCommandQueueWithProperties, job.session.context,
                            job.session.device, properties.data());
}

}  // namespace clstress::worker
