// The image that a kernel's argument is given.
#pragma once

#include "core/kernel_signature.hpp"
#include "watchdog/worker/session.hpp"

namespace clstress::worker {

// False for a type or format that the device lacks, and for multisampled images, which only
// OpenGL can make.
bool can_make_image(const Session& session, const ArgumentPlan& plan);

cl_mem make_image(JobState& job, const ArgumentPlan& plan);

// Its texels in order, with no padding between rows or layers.
std::string read_image(cl_command_queue queue, cl_mem image, const ImageLayout& layout);

}  // namespace clstress::worker
