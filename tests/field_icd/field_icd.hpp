// An ICD that passes every call to a real driver, and adds one fault to it. The faults re-create
// bugs that programmers met in drivers for hardware that is long gone. Its target is named "field".
//
// FIELD_ICD_DRIVER is the real driver's library, and FIELD_ICD_FAULT a name from wrapper.cpp's
// table.
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>

#include <string>

namespace field_icd {

// The real driver's entry points.
extern cl_icd_dispatch real;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

std::string source_of(cl_program program);
std::string log_of(cl_program program);

// Each replaces the entry points that its fault needs.
void hang_on_read_modify_write(cl_icd_dispatch& table);
void execute_nothing(cl_icd_dispatch& table);
void crash_on_missing_address_space(cl_icd_dispatch& table);
void shift_image_after_float3(cl_icd_dispatch& table);
void lose_queue_at_large_sizes(cl_icd_dispatch& table);
void lose_a_builtin(cl_icd_dispatch& table);
void accept_bit_fields(cl_icd_dispatch& table);
void miscompile_rhadd(cl_icd_dispatch& table);

}  // namespace field_icd
