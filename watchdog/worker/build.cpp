#include "watchdog/worker/build.hpp"

#include <functional>

namespace clstress::worker {
namespace {

constexpr std::size_t most_log_bytes = 1 << 20;

void keep_log(JobState& job, cl_program program) {
  std::string log = info_text(clGetProgramBuildInfo, program, job.session.device,
                              cl_program_build_info{CL_PROGRAM_BUILD_LOG});
  if (log.size() > most_log_bytes) {
    log.replace(most_log_bytes / 2, log.size() - most_log_bytes, "\n[...]\n");
  }
  std::string& kept = job.result.log;
  if (!kept.empty() && !log.empty() && !kept.ends_with('\n')) kept += '\n';
  kept += log;
}

cl_program from_source(JobState& job, const std::string& source) {
  // A length of zero means "up to the NUL", which for an empty source is the same.
  const char* text = source.c_str();
  const std::size_t length = source.size();
  return job.objects.make("clCreateProgramWithSource", clCreateProgramWithSource,
                          job.session.context, 1, &text, &length);
}

cl_program built(JobState& job, cl_program program, const std::string& options) {
  const cl_int code =
      clBuildProgram(program, 1, &job.session.device, options.c_str(), nullptr, nullptr);
  keep_log(job, program);
  check(code, "clBuildProgram");
  return program;
}

cl_program compiled_and_linked(JobState& job, const WorkerRequest& request) {
  const Session& session = job.session;
  job.enter(Stage::compile);
  cl_program object = from_source(job, request.source);
  cl_int code = clCompileProgram(object, 1, &session.device, request.options.c_str(), 0, nullptr,
                                 nullptr, nullptr, nullptr);
  keep_log(job, object);
  check(code, "clCompileProgram");

  job.enter(Stage::link);
  cl_program program =
      clLinkProgram(session.context, 1, &session.device, request.link_options.c_str(), 1, &object,
                    nullptr, nullptr, &code);
  // A link that fails may still give a program, to carry the log.
  if (program != nullptr) {
    job.objects.own(program);
    keep_log(job, program);
  }
  check(code, "clLinkProgram");
  return program;
}

cl_program rebuilt(JobState& job, cl_program first, const std::string& options) {
  const std::vector<unsigned char> binary = binary_of(job, first);
  const unsigned char* bytes = binary.data();
  const std::size_t length = binary.size();
  job.enter(Stage::rebuild);
  cl_program program =
      job.objects.make("clCreateProgramWithBinary", clCreateProgramWithBinary, job.session.context,
                       1, &job.session.device, &length, &bytes, nullptr);
  return built(job, program, options);
}

cl_program from_spirv(JobState& job, const std::string& spirv) {
  return job.objects.make("clCreateProgramWithIL", create_from_spirv, std::cref(job.session),
                          std::cref(spirv));
}

}  // namespace

// clCreateProgramWithIL is new in OpenCL 2.1. An older driver may have no entry for it in its
// dispatch table, and takes SPIR-V only through cl_khr_il_program.
cl_program create_from_spirv(const Session& session, const std::string& spirv, cl_int* code) {
  auto* create = &clCreateProgramWithIL;
  if (device_version(session.device) < 210) {
    create = reinterpret_cast<decltype(create)>(clGetExtensionFunctionAddressForPlatform(
        device_value<cl_platform_id>(session.device, CL_DEVICE_PLATFORM),
        "clCreateProgramWithILKHR"));
  }
  *code = CL_INVALID_OPERATION;
  return create != nullptr ? create(session.context, spirv.data(), spirv.size(), code) : nullptr;
}

cl_program build_program(JobState& job, const WorkerRequest& request) {
  if (request.route == Route::link) return compiled_and_linked(job, request);
  job.enter(Stage::build);
  cl_program program = request.route == Route::spirv ? from_spirv(job, request.spirv)
                                                     : from_source(job, request.source);
  built(job, program, request.options);
  return request.route == Route::binary ? rebuilt(job, program, request.options) : program;
}

std::vector<unsigned char> binary_of(JobState& job, cl_program program) {
  job.enter(Stage::binary);
  std::size_t length = 0;
  check(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof length, &length, nullptr),
        "clGetProgramInfo");
  std::vector<unsigned char> binary(length);
  if (unsigned char* bytes = binary.data(); length != 0) {
    check(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, static_cast<void*>(&bytes),
                           nullptr),
          "clGetProgramInfo");
  }
  return binary;
}

}  // namespace clstress::worker
