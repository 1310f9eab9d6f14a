// The fake driver's OpenCL objects. Each starts with the table that the loader calls through.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <cstring>
#include <string>

#include "tests/fake_icd/fake_icd.hpp"

namespace fake_icd {

const cl_icd_dispatch* dispatch_table();
void add_platform_calls(cl_icd_dispatch& table);
void add_program_calls(cl_icd_dispatch& table);

struct Object {
  const cl_icd_dispatch* dispatch = dispatch_table();
};

inline cl_int answer(const void* bytes, size_t size, size_t room, void* out, size_t* size_out) {
  if (out != nullptr && room < size) return CL_INVALID_VALUE;
  if (out != nullptr) std::memcpy(out, bytes, size);
  if (size_out != nullptr) *size_out = size;
  return CL_SUCCESS;
}

// The last three parameters of a clGet...Info function.
struct Reply {
  size_t room;
  void* out;
  size_t* size_out;

  cl_int text(const std::string& text) const {
    return answer(text.c_str(), text.size() + 1, room, out, size_out);
  }
  template <class T>
  cl_int value(T value) const {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some answers are handles.
    return answer(static_cast<const void*>(&value), sizeof value, room, out, size_out);
  }
};

template <class T>
T* made(T* object, cl_int code, cl_int* code_out) {
  if (code_out != nullptr) *code_out = code;
  if (code == CL_SUCCESS) return object;
  delete object;
  return nullptr;
}

}  // namespace fake_icd

struct _cl_platform_id : fake_icd::Object {};
struct _cl_device_id : fake_icd::Object {};
struct _cl_context : fake_icd::Object {};
struct _cl_command_queue : fake_icd::Object {};
struct _cl_mem : fake_icd::Object {};
struct _cl_program : fake_icd::Object {
  fake_icd::Source source;
  bool from_binary = false;
};
struct _cl_kernel : fake_icd::Object {
  fake_icd::Source source;
  std::string name;
  cl_uint arguments = 0;
};
