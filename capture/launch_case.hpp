// Turns a recorded launch into a case.
#pragma once

#include <map>

#include "capture/recorded_launch.hpp"
#include "core/kernel_signature.hpp"

namespace clstress::capture {

struct LaunchCase {
  TestCase test;
  // By argument, what the launch left in each buffer and image that it can write.
  std::map<std::string, std::string> results;
};

// `program` is the case that the kernel is in. Throws, with a reason for the user, when the launch
// does not fit the signature or its data is incomplete.
LaunchCase make_launch_case(const RecordedLaunch& launch, TestCase program,
                            const KernelSignature& kernel);

}  // namespace clstress::capture
