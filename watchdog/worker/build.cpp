#include "watchdog/worker/build.hpp"

namespace clstress::worker {
namespace {

constexpr std::size_t most_log_bytes = 1 << 20;

void keep_log(Attempt& attempt, cl_program program) {
  std::string log = info_text(clGetProgramBuildInfo, program, attempt.session.device,
                              cl_program_build_info{CL_PROGRAM_BUILD_LOG});
  if (log.size() > most_log_bytes) {
    log.replace(most_log_bytes / 2, log.size() - most_log_bytes, "\n[...]\n");
  }
  std::string& kept = attempt.result.log;
  if (!kept.empty() && !log.empty() && !kept.ends_with('\n')) kept += '\n';
  kept += log;
}

cl_program from_source(Attempt& attempt, const std::string& source) {
  // A length of zero means "up to the NUL", which for an empty source is the same.
  const char* text = source.c_str();
  const std::size_t length = source.size();
  return attempt.objects.make("clCreateProgramWithSource", clCreateProgramWithSource,
                              attempt.session.context, 1, &text, &length);
}

cl_program built(Attempt& attempt, cl_program program, const std::string& options) {
  const cl_int code =
      clBuildProgram(program, 1, &attempt.session.device, options.c_str(), nullptr, nullptr);
  keep_log(attempt, program);
  check(code, "clBuildProgram");
  return program;
}

cl_program compiled_and_linked(Attempt& attempt, const WorkerRequest& request) {
  const Session& session = attempt.session;
  attempt.enter(Stage::compile);
  cl_program object = from_source(attempt, request.source);
  cl_int code = clCompileProgram(object, 1, &session.device, request.options.c_str(), 0, nullptr,
                                 nullptr, nullptr, nullptr);
  keep_log(attempt, object);
  check(code, "clCompileProgram");

  attempt.enter(Stage::link);
  cl_program program =
      clLinkProgram(session.context, 1, &session.device, "", 1, &object, nullptr, nullptr, &code);
  // A link that fails may still give a program, to carry the log.
  if (program != nullptr) {
    attempt.objects.own(program);
    keep_log(attempt, program);
  }
  check(code, "clLinkProgram");
  return program;
}

cl_program rebuilt(Attempt& attempt, cl_program first, const std::string& options) {
  const std::vector<unsigned char> binary = binary_of(attempt, first);
  const unsigned char* bytes = binary.data();
  const std::size_t length = binary.size();
  attempt.enter(Stage::rebuild);
  cl_program program = attempt.objects.make("clCreateProgramWithBinary", clCreateProgramWithBinary,
                                            attempt.session.context, 1, &attempt.session.device,
                                            &length, &bytes, nullptr);
  return built(attempt, program, options);
}

cl_program from_spirv(Attempt& attempt, const std::string& spirv) {
  return attempt.objects.make("clCreateProgramWithIL", clCreateProgramWithIL,
                              attempt.session.context, spirv.data(), spirv.size());
}

}  // namespace

cl_program build_program(Attempt& attempt, const WorkerRequest& request) {
  if (request.route == Route::link) return compiled_and_linked(attempt, request);
  attempt.enter(Stage::build);
  cl_program program = request.route == Route::spirv ? from_spirv(attempt, request.spirv)
                                                     : from_source(attempt, request.source);
  built(attempt, program, request.options);
  return request.route == Route::binary ? rebuilt(attempt, program, request.options) : program;
}

std::vector<unsigned char> binary_of(Attempt& attempt, cl_program program) {
  attempt.enter(Stage::binary);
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
