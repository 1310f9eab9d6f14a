// A module as a file, binary or text. The text's first comments hold the binary's header, which
// assembly itself cannot express:
//
//   ; SPIR-V
//   ; Version: 1.2
//   ; Generator: 0x0006000e
//   ; Bound: 160
//   ; Schema: 0
//   ; Byte order: big-endian
//
// Each may be missing. Every Error here has a message to follow the module's name.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "spirv/module.hpp"

namespace clstress::spirv {

struct File {
  Words words;
  bool is_big_endian = false;
};

// Binary or text. It is not validated.
File read_module_file(std::string_view bytes);
std::string binary_of(const File& file);
// Text that gives exactly this file again.
std::string exact_text_of(const File& file);
// With names for types and constants, which renumbers them.
std::string readable_text_of(const File& file);

// Throws unless the file is a valid module for OpenCL. `source` is what it was read from.
std::unique_ptr<const Module> load_valid_module(const File& file, std::string_view source);

}  // namespace clstress::spirv
