// The ways in which the route `spirv` can make a module from OpenCL C. Side files come from other
// people, so a case chooses among fixed names, and never gives a command.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/dialect.hpp"
#include "core/test_case.hpp"

namespace clstress {

// Those whose programs are on PATH, the default first. A producer is "llvm-spirv-N" after clang-N,
// or "clang-N" with its own back end, and then "-O1", "-O2", "-O3" or "-Os" if it optimises.
const std::vector<std::string>& installed_spirv_producers();
// The case's own, or else the default, which is llvm-spirv-15 when none is installed.
std::string producer_of(const TestCase& test);
// The same tools without optimisation.
std::string unoptimised_producer(const std::string& producer);

// Those of spirv-opt's passes that can change a module for OpenCL, and that keep its meaning.
std::span<const std::string_view> spirv_opt_passes();

// Throws if the case names another producer or pass.
void check_spirv_route(const TestCase& test);

// The commands that make STEM.spv from STEM.cl. The first is Clang's, and lacks the case's options.
std::vector<std::vector<std::string>> producer_commands(const std::string& producer,
                                                        const Dialect& dialect,
                                                        const std::string& stem);

}  // namespace clstress
