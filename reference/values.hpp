// The evaluator's values, and the arithmetic on them. Anything is a flat list of scalars, so
// padding does not exist, and no memory can be read as another type.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reference/evaluate.hpp"

namespace clstress::oracles {

__extension__ using Wide = __int128;

// Ends an evaluation.
struct Obstacle {
  Evaluation::Status status;
  std::string why;
};
[[noreturn]] void undefined(std::string why);
[[noreturn]] void unknown(std::string why);

struct Object;

struct Cell {
  std::uint64_t bits = 0;  // Zero-extended. Of a pointer, the index of the cell that it points to.
  bool is_set = true;
  std::optional<std::size_t> origin;
  // Of a pointer: the array that it must stay in. Of an image or a sampler: `origin` says which.
  Object* object = nullptr;
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
};
using Value = std::vector<Cell>;

// An integer type, or that of a vector's lanes. A bool has one bit.
struct Lane {
  unsigned bits = 32;
  bool is_signed = true;

  Wide least() const { return is_signed ? -(Wide{1} << (bits - 1)) : 0; }
  Wide most() const { return (Wide{1} << (is_signed ? bits - 1 : bits)) - 1; }
  Lane promoted() const { return bits < 32 ? Lane{} : *this; }
  Wide read(const Cell& cell) const {
    return cell.bits > most() ? cell.bits - (Wide{1} << bits) : cell.bits;
  }
  Cell wrapped(Wide number) const {
    return {static_cast<std::uint64_t>(number) & ~0ULL >> (64 - bits)};
  }
  bool has_top_bit(const Cell& cell) const { return cell.bits >> (bits - 1) != 0; }
};

Lane lane_of(const Type& type);
std::uint64_t cells_in(const Type& type);
// A scalar stands for itself in every lane.
inline const Cell& lane_at(const Value& value, std::size_t index) {
  return value.at(value.size() == 1 ? 0 : index);
}
bool is_true(const Cell& cell);

// As a cast does. What the specification leaves to the implementation is unknown.
Value converted(Value value, const Type& from, const Type& to);
Cell converted(const Cell& cell, Lane from, Lane to);

// One of + - * / % & | ^ << >>.
Cell arithmetic(std::string_view operation, Lane lane, const Cell& left, const Cell& right);
// Nothing for an operator that is no comparison.
std::optional<bool> compared(std::string_view operation, Wide left, Wide right);

// The built-in functions that only compute on integers. Nothing for any other.
std::optional<Value> integer_builtin(const Node& call, const std::vector<Value>& arguments);

}  // namespace clstress::oracles
