// Faults that the real compiler's own options and log are enough to make.
#include <csignal>

#include "tests/field_icd/field_icd.hpp"

namespace field_icd {
namespace {

std::string text_of(const char* options) { return options != nullptr ? options : ""; }

cl_int build_with(cl_program program, const std::string& options) {
  return real.clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr);
}

}  // namespace

// A crash where the diagnostic is due.
void crash_on_missing_address_space(cl_icd_dispatch& table) {
  table.clBuildProgram = [](cl_program program, cl_uint, const cl_device_id*, const char* options,
                            auto, void*) {
    const cl_int status = build_with(program, text_of(options));
    if (log_of(program).find("changes address space of pointer") != std::string::npos)
      std::raise(SIGSEGV);
    return status;
  };
}

// As in a broken installation, the compiler has no declaration of a built-in function.
void lose_a_builtin(cl_icd_dispatch& table) {
  table.clBuildProgram = [](cl_program program, cl_uint, const cl_device_id*, const char* options,
                            auto, void*) {
    return build_with(program, text_of(options) + " -Dclamp=clamp_is_not_installed");
  };
}

// The width of a bit-field, written as " : 3;", is dropped.
void accept_bit_fields(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = [](cl_context context, cl_uint, const char** strings,
                                       const size_t* lengths, cl_int* status) {
    std::string source(strings[0], lengths[0]);
    if (const std::size_t width = source.find(" : 3;"); width != std::string::npos)
      source.erase(width, 4);
    const char* text = source.c_str();
    return real.clCreateProgramWithSource(context, 1, &text, nullptr, status);
  };
}

// The optimiser forgets to round. The real one stays off, so that no bug of its own joins in.
void miscompile_rhadd(cl_icd_dispatch& table) {
  table.clBuildProgram = [](cl_program program, cl_uint, const cl_device_id*, const char* options,
                            auto, void*) {
    const bool optimises = text_of(options).find("-cl-opt-disable") == std::string::npos;
    return build_with(program,
                      text_of(options) + (optimises ? " -Drhadd=hadd -cl-opt-disable" : ""));
  };
}

}  // namespace field_icd
