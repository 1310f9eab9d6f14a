// Which cases are in C++ for OpenCL. A case's options say so, with -cl-std=CLC++, CLC++1.0 or
// CLC++2021. language_version() gives the OpenCL C that each is built on: 200, 200 and 300.
#pragma once

#include <filesystem>
#include <string>

namespace clstress {

bool is_cxx(const std::string& options);

// Whether the name ends in .clcpp, in any letter case.
bool has_cxx_extension(const std::filesystem::path& file);

// For options that replace the `original` ones: C++ stays C++, unless they have a -cl-std.
std::string in_language_of(const std::string& original, const std::string& options);
// The same for a .clcpp file.
std::string options_for_file(const std::string& options, const std::filesystem::path& file);

// Without the -cl-std of C++. A driver that is given the SPIR-V may know no such language.
std::string without_cxx(const std::string& options);

// The -cl-std option that is in effect, as compilers spell it: "-cl-std=CLC++2021".
std::string language_option(const std::string& options, int default_version);

}  // namespace clstress
