// A self-contained case with its syntax tree.
#pragma once

#include <memory>
#include <string>

#include "core/test_case.hpp"
#include "language/program.hpp"

namespace clstress {

struct ParsedCase {
  TestCase test;
  std::shared_ptr<const Program> program;
  std::string name;  // Of a seed's file.
};

}  // namespace clstress
