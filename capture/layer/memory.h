// Describes a kernel's arguments, and reads the contents of its buffers and images.
#pragma once

#include "capture/layer/objects.h"
#include "capture/layer/protocol.h"

struct CapturedArgument describe_argument(const struct Argument* argument);

// The contents, for free(); null when the driver refuses. It waits for the queue.
void* read_memory(cl_command_queue queue, cl_mem memory, const struct CapturedArgument* described);
