// Turns a recorded launch into a case.
#pragma once

#include <map>

#include "capture/recorded_launch.hpp"
#include "core/kernel_signature.hpp"
#include "core/target.hpp"

namespace clstress::capture {

struct LaunchCase {
  TestCase test;
  // By argument, what the launch left in each buffer and image that it can write.
  std::map<std::string, std::string> results;
  std::optional<Target> target;  // On which it left them.
};

// Then the application may have run it with other values than the case has.
bool has_specialization_constants(const TestCase& program);

// `program` is the case that the kernel is in. Throws, with a reason for the user, when the launch
// does not fit the signature or its data is incomplete.
LaunchCase make_launch_case(const RecordedLaunch& launch, TestCase program,
                            const KernelSignature& kernel);

}  // namespace clstress::capture
