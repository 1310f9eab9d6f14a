// The calls that only keep capture/layer/objects.h up to date.
#pragma once

#include "capture/layer/driver.h"

void add_object_calls(cl_icd_dispatch* table);
