// Which cases are in C++ for OpenCL. A case's options say so, with -cl-std=CLC++, CLC++1.0 or
// CLC++2021. language_version() gives the OpenCL C that each is built on: 200, 200 and 300.
#pragma once

#include <filesystem>
#include <string>

namespace clstress {

bool is_cxx(const std::string& options);

// Whether the name ends in .clcpp, in any letter case.
bool has_cxx_extension(const std::filesystem::path& file);

// The options, with -cl-std=CLC++ for a .clcpp file unless they name a version of C++.
std::string options_for_file(const std::string& options, const std::filesystem::path& file);

// The -cl-std option that is in effect, as compilers spell it: "-cl-std=CLC++2021".
std::string language_option(const std::string& options, int default_version);

}  // namespace clstress
