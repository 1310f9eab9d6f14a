#include <algorithm>
#include <atomic>
#include <cctype>
#include <vector>

#include "tests/fake_icd/objects.hpp"

namespace fake_icd {
namespace {

constexpr auto npos = std::string::npos;

cl_program new_program(std::string text, cl_int* code) {
  static std::atomic<int> programs = 0;
  return made(new _cl_program{.source = {std::move(text), "", programs++}}, CL_SUCCESS, code);
}

cl_program from_strings(cl_context /*context*/, cl_uint count, const char** strings,
                        const size_t* lengths, cl_int* code) {
  std::string text;
  for (cl_uint i = 0; i < count; ++i) {
    const bool measured = lengths != nullptr && lengths[i] != 0;
    text.append(strings[i], measured ? lengths[i] : std::strlen(strings[i]));
  }
  return new_program(text, code);
}

cl_program from_il(cl_context /*context*/, const void* il, size_t length, cl_int* code) {
  return new_program({static_cast<const char*>(il), length}, code);
}

cl_int translate(cl_program program, const char* options, const char* stage) {
  Source& source = program->source;
  source.options = options != nullptr ? options : "";
  if (has_mode("no-compiler")) return CL_COMPILER_NOT_AVAILABLE;
  if (has_mode("no-builtins") && source.text.find("get_global_id") != npos) {
    source.log = "error: undefined reference to '_Z13get_global_idj'\n";
    return CL_BUILD_PROGRAM_FAILURE;
  }
  if (source.text.find("#error") != npos) return commit_fault("diagnostic", "", source.log);
  return enter_stage(stage, source);
}

cl_int program_info(cl_program program, cl_program_info key, size_t room, void* out,
                    size_t* size_out) {
  const Reply reply{room, out, size_out};
  const std::string& text = program->source.text;
  if (key == CL_PROGRAM_SOURCE) return reply.text(text);
  if (key == CL_PROGRAM_BINARIES) {
    text.copy(*static_cast<char**>(out), text.size());
    return CL_SUCCESS;
  }
  if (key != CL_PROGRAM_BINARY_SIZES) return CL_INVALID_VALUE;
  const cl_int code = enter_stage("binary", program->source);
  return code != CL_SUCCESS ? code : reply.value(text.size());
}

// Takes each "kernel ... void NAME(...)" for a kernel. There is no preprocessor.
std::vector<_cl_kernel> kernels_in(const Source& source) {
  std::vector<_cl_kernel> kernels;
  const std::string& text = source.text;
  for (std::size_t at = 0; (at = text.find("void", text.find("kernel", at))) != npos;) {
    const std::size_t open = text.find('(', at);
    const std::size_t close = text.find(')', open);
    if (close == npos) break;
    std::string name = text.substr(at + 4, open - at - 4);
    std::erase_if(name, [](unsigned char c) { return std::isspace(c) != 0; });
    const std::string list = text.substr(open + 1, close - open - 1);
    const auto arguments = list.empty() || list == "void" ? 0 : std::ranges::count(list, ',') + 1;
    kernels.push_back({{}, source, name, static_cast<cl_uint>(arguments)});
    at = close;
  }
  return kernels;
}

cl_int make_kernels(cl_program program, cl_uint room, cl_kernel* out, cl_uint* count) {
  const std::vector<_cl_kernel> kernels = kernels_in(program->source);
  if (count != nullptr) *count = static_cast<cl_uint>(kernels.size());
  if (out == nullptr) return CL_SUCCESS;
  if (room < kernels.size()) return CL_INVALID_VALUE;
  if (const cl_int code = enter_stage("kernel", program->source); code != CL_SUCCESS) return code;
  for (const _cl_kernel& kernel : kernels) *out++ = new _cl_kernel(kernel);
  return CL_SUCCESS;
}

cl_int kernel_info(cl_kernel kernel, cl_kernel_info key, size_t room, void* out, size_t* size_out) {
  const Reply reply{room, out, size_out};
  if (key == CL_KERNEL_FUNCTION_NAME) return reply.text(kernel->name);
  return key == CL_KERNEL_NUM_ARGS ? reply.value(kernel->arguments) : CL_INVALID_VALUE;
}

}  // namespace

void add_program_calls(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = from_strings;
  table.clGetExtensionFunctionAddressForPlatform = [](auto, const char* name) {
    const bool wants_il = std::strcmp(name, "clCreateProgramWithILKHR") == 0;
    return wants_il ? reinterpret_cast<void*>(from_il) : nullptr;
  };
  table.clCreateProgramWithBinary = [](auto, auto, auto, const size_t* lengths,
                                       const unsigned char** binaries, auto, cl_int* code) {
    cl_program program = new_program({binaries[0], binaries[0] + lengths[0]}, code);
    program->from_binary = true;
    return program;
  };
  table.clBuildProgram = [](cl_program program, auto, auto, const char* options, auto, auto) {
    return translate(program, options, program->from_binary ? "rebuild" : "build");
  };
  table.clCompileProgram = [](cl_program program, auto, auto, const char* options, auto...) {
    return translate(program, options, "compile");
  };
  table.clLinkProgram = [](auto, auto, auto, auto, auto, const cl_program* inputs, auto, auto,
                           cl_int* code) {
    auto* program = new _cl_program(*inputs[0]);
    const cl_int answer = enter_stage("link", program->source);
    if (code != nullptr)
      *code = answer == CL_BUILD_PROGRAM_FAILURE ? CL_LINK_PROGRAM_FAILURE : answer;
    return program;
  };
  table.clGetProgramBuildInfo = [](cl_program program, auto, cl_program_build_info key, size_t room,
                                   void* out, size_t* size_out) {
    if (key != CL_PROGRAM_BUILD_LOG) return CL_INVALID_VALUE;
    return Reply{room, out, size_out}.text(program->source.log);
  };
  table.clGetProgramInfo = program_info;
  table.clReleaseProgram = [](cl_program program) {
    const cl_int code = enter_stage("release", program->source);
    delete program;
    return code;
  };

  table.clCreateKernelsInProgram = make_kernels;
  table.clGetKernelInfo = kernel_info;
  table.clGetKernelArgInfo = [](auto...) { return CL_KERNEL_ARG_INFO_NOT_AVAILABLE; };
  table.clGetKernelWorkGroupInfo = [](auto, auto, cl_kernel_work_group_info key, size_t room,
                                      void* out, size_t* size_out) {
    if (key != CL_KERNEL_WORK_GROUP_SIZE) return CL_INVALID_VALUE;
    return Reply{room, out, size_out}.value<size_t>(256);
  };
  table.clSetKernelArg = [](cl_kernel kernel, auto...) {
    return enter_stage("args", kernel->source);
  };
  table.clEnqueueNDRangeKernel = [](auto, cl_kernel kernel, auto...) {
    return enter_stage("launch", kernel->source);
  };
}

}  // namespace fake_icd
