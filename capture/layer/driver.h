// The calls of the next layer, or else of the driver.
#pragma once

#include <CL/cl_layer.h>

extern const cl_icd_dispatch* driver;
