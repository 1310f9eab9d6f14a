// Cuts a SPIR-V module down to some of its kernels, as KernelCutter does a program.
#pragma once

#include <string>
#include <vector>

#include "language/parser.hpp"

namespace clstress {

std::vector<std::string> kernel_names_in(const TestCase& module, Parser& parser);

// The launch loses the arguments of the kernels that go. Throws for a name that is not a kernel's.
TestCase cut_module(TestCase module, const std::vector<std::string>& names, Parser& parser);

}  // namespace clstress
