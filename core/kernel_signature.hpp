// What a host must know to call a kernel. It comes from our parser: drivers' answers differ.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/names.hpp"

namespace clstress {

enum class ScalarKind { signed_integer, unsigned_integer, floating };
constexpr auto names_of(ScalarKind /*tag*/) { return std::array{"signed", "unsigned", "floating"}; }

// One scalar inside a value: the value itself, a lane of a vector, or a part of a struct.
struct ScalarField {
  std::uint32_t offset = 0;
  std::uint32_t bytes = 0;
  ScalarKind kind = ScalarKind::signed_integer;
};

enum class ArgumentKind { value, global, constant, local, image, sampler, pipe, queue };
constexpr auto names_of(ArgumentKind /*tag*/) {
  return std::array{"value", "global", "constant", "local", "image", "sampler", "pipe", "queue"};
}

struct KernelArgument {
  std::string name;
  ArgumentKind kind = ArgumentKind::value;
  // Of the value, or of what a pointer or pipe carries. For an image its canonical name, such as
  // "image2d_array_t".
  std::string type;
  std::uint32_t bytes = 0;
  std::vector<ScalarField> fields;  // At most the first 1,024.
  std::string access;               // Images and pipes: "read_only", "write_only" or "read_write".
  ScalarKind channel = ScalarKind::floating;  // Images: as the kernel reads or writes them.
};

struct KernelSignature {
  std::string name;
  std::vector<KernelArgument> arguments;
  std::vector<std::uint64_t> required_group;  // Three sizes, or none.
};

}  // namespace clstress
