#include "watchdog/worker/launch.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "watchdog/worker/arguments.hpp"
#include "watchdog/worker/device_limits.hpp"
#include "watchdog/worker/images.hpp"
#include "watchdog/worker/stdout_capture.hpp"

namespace clstress::worker {
namespace {

std::vector<cl_kernel> make_kernels(JobState& job, cl_program program, const std::string& only) {
  // Some drivers compile a kernel only now, and must not fail on one that the case does not use.
  if (!only.empty())
    return {job.objects.make("clCreateKernel", clCreateKernel, program, only.c_str())};
  cl_uint count = 0;
  check(clCreateKernelsInProgram(program, 0, nullptr, &count), "clCreateKernelsInProgram");
  std::vector<cl_kernel> kernels(count);
  if (count != 0) {
    check(clCreateKernelsInProgram(program, count, kernels.data(), nullptr),
          "clCreateKernelsInProgram");
  }
  for (cl_kernel kernel : kernels) job.objects.own(kernel);
  return kernels;
}

void report_guards(const JobState& job) {
  WorkerReport report{.kind = WorkerReport::Kind::guards};
  for (const GuardedMemory& memory : job.memories) {
    for (const AddressRange guard : memory.guards()) report.guards.push_back(guard);
  }
  job.session.report(report);
}

void enqueue(JobState& job, cl_command_queue queue, cl_kernel kernel, const LaunchPlan& plan,
             cl_event* event) {
  report_guards(job);
  job.enter(Stage::launch, plan.kernel);
  const std::vector<std::size_t> global(plan.global.begin(), plan.global.end());
  const std::vector<std::size_t> local(plan.local.begin(), plan.local.end());
  const std::vector<std::size_t> offset(plan.offset.begin(), plan.offset.end());
  check(clEnqueueNDRangeKernel(queue, kernel, static_cast<cl_uint>(global.size()),
                               offset.empty() ? nullptr : offset.data(), global.data(),
                               local.empty() ? nullptr : local.data(), 0, nullptr, event),
        "clEnqueueNDRangeKernel");
}

// `code` is from the call that waited for the work.
void finish(JobState& job, cl_int code, const char* call) {
  job.result.guards_damaged |= std::ranges::any_of(job.memories, &GuardedMemory::damaged);
  check(code, call);
}

void run_under_load(JobState& job, cl_kernel kernel, const LaunchPlan& plan, const Load& load,
                    bool is_last) {
  std::vector<cl_command_queue> queues(load.queues);
  for (cl_command_queue& queue : queues) {
    queue = job.arguments.make("clCreateCommandQueue", clCreateCommandQueue, job.session.context,
                               job.session.device,
                               load.out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
  }
  Objects own_events;
  std::vector<cl_event> events(load.launches());
  for (std::size_t i = 0; i < events.size(); ++i) {
    cl_command_queue queue = queues[i % queues.size()];
    set_arguments(job, kernel, plan);
    enqueue(job, queue, kernel, plan, &events[i]);
    own_events.own(events[i]);
    check(clFlush(queue), "clFlush");
  }
  if (load.release_early) {
    record_failure(job.result, job.arguments.release());
    if (is_last) record_failure(job.result, job.objects.release());
  } else {
    for (cl_command_queue queue : queues) finish(job, clFinish(queue), "clFinish");
  }
  finish(job, clWaitForEvents(static_cast<cl_uint>(events.size()), events.data()),
         "clWaitForEvents");
}

void read_back(JobState& job, cl_command_queue queue, const LaunchPlan& plan,
               const std::vector<cl_mem>& buffers) {
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    const ArgumentPlan& planned = plan.arguments[i];
    const KernelArgument& argument = planned.argument;
    const std::string key = plan.kernel + "." + argument.name;
    if (argument.kind == ArgumentKind::image && argument.access != "read_only") {
      job.result.buffers[key] = read_image(queue, buffers[i], planned.image);
    }
    if (argument.kind != ArgumentKind::global || planned.is_null) continue;
    std::string& bytes = job.result.buffers[key];
    bytes.resize(planned.bytes);
    check(clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr,
                              nullptr),
          "clEnqueueReadBuffer");
  }
}

void run_once(JobState& job, cl_command_queue queue, cl_kernel kernel, const LaunchPlan& plan,
              const WorkerRequest& request) {
  const std::vector<cl_mem> buffers = set_arguments(job, kernel, plan);
  // If the driver crashes, what it wrote to a captured stdout is lost, so capture only when needed.
  const bool may_print = contains(request.source, "printf") ||
                         contains(request.options, "printf") || contains(request.source, "include");
  std::optional<StdoutCapture> capture;
  if (request.read_back && may_print) capture.emplace();
  enqueue(job, queue, kernel, plan, nullptr);
  finish(job, clFinish(queue), "clFinish");
  if (!request.read_back) return;
  if (auto text = capture ? capture->text() : "") job.result.printed[plan.kernel] = *text;
  read_back(job, queue, plan, buffers);
}

}  // namespace

void launch_kernels(JobState& job, cl_program program, const WorkerRequest& request) {
  const Session& session = job.session;
  job.enter(Stage::kernel);
  const std::vector<cl_kernel> kernels = make_kernels(job, program, request.only_kernel);
  cl_command_queue queue = job.objects.make("clCreateCommandQueue", clCreateCommandQueue,
                                            session.context, session.device, 0);
  const bool needs_default_queue = (contains(request.source, "get_default_queue") ||
                                    contains(request.source, "OpGetDefaultQueue")) &&
                                   has_device_queues(session.device);

  for (cl_kernel kernel : kernels) {
    job.enter(Stage::args);
    const std::string name =
        info_text(clGetKernelInfo, kernel, cl_kernel_info{CL_KERNEL_FUNCTION_NAME});
    const auto plan = std::ranges::find(request.launches, name, &LaunchPlan::kernel);
    if (plan == request.launches.end()) continue;
    if (const auto obstacle = reason_not_to_launch(session, kernel, *plan)) {
      job.result.not_run.push_back(name + " was not run: " + *obstacle);
      continue;
    }
    if (needs_default_queue) make_device_queue(job);
    if (const std::optional<Load>& load = plan->load) {
      run_under_load(job, kernel, *plan, *load, kernel == kernels.back());
    } else {
      run_once(job, queue, kernel, *plan, request);
    }
    job.release_arguments();
    if (!job.result.failed_call.empty()) return;
  }
}

}  // namespace clstress::worker
