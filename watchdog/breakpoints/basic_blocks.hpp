// Finds the basic blocks of one x86-64 function.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace clstress {

constexpr std::uint8_t int3 = 0xCC;

// Where blocks start, counted from the function's first byte. The first block is left out, and so
// are those that flow_graph.hpp calls implied.
//
// A breakpoint in
// data or inside an instruction would change what the driver does, so this gives none for a
// function that shows any sign of being more than a plain run of instructions.
std::vector<std::size_t> block_starts(std::span<const std::uint8_t> function);

}  // namespace clstress
