// Runs a kernel by the letter of the specification, to prove that its launch has one right result
// and to learn it. It knows the integer part of OpenCL C, and floats and texels only as things to
// copy. Whatever else a launch reaches, it gives no answer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/launch_plan.hpp"
#include "language/program.hpp"

namespace clstress::oracles {

// One scalar of a global buffer, after the launch.
struct ExpectedScalar {
  std::size_t buffer = 0;  // The argument's index.
  std::uint64_t offset = 0;
  std::uint32_t bytes = 0;
  std::uint64_t bits = 0;
  std::optional<std::size_t> origin;  // The argument that it is a plain copy of.
};

struct Evaluation {
  enum class Status {
    defined,
    undefined,  // A race, an access out of bounds, an unset value, an overflow, a division by zero.
    unknown     // It needs more than the evaluator knows, or too many steps.
  };

  Status status = Status::defined;
  std::string obstacle;  // Why it is not `defined`.
  std::vector<ExpectedScalar> scalars;
  std::vector<const Node*> unreached;  // The outermost blocks that no work-item entered.
};

// The program must conform, and be portable (portability.hpp).
Evaluation evaluate(const Program& program, const LaunchPlan& plan);

}  // namespace clstress::oracles
