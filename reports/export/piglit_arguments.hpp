// The values of piglit's `arg_in` and `arg_out` keys, without the argument's index.
#pragma once

#include <string>

#include "core/launch_plan.hpp"
#include "core/outcome.hpp"
#include "reference/execute.hpp"

namespace clstress::exported {

// piglit passes a local array as a vector with no value, and this is the largest vector.
constexpr std::uint64_t most_local_bytes = 128;

// These throw Inexpressible.
std::string piglit_input(const ArgumentPlan& plan);
// The whole buffer of the mismatch, as the execution leaves it.
std::string piglit_output(const reference::Execution& execution, std::uint32_t index,
                          const Mismatch& mismatch);

}  // namespace clstress::exported
