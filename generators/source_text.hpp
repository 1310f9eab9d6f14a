// Pieces of OpenCL C that all the generators write.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/dialect.hpp"
#include "language/numeric.hpp"

namespace clstress::generators {

// Replaces $0 to $9 with the parts. A braced list, unlike a call's arguments, is evaluated in
// order, so parts that draw random numbers come out the same with every C++ compiler.
std::string fill(std::string_view pattern, const std::vector<std::string>& parts);

// A constant of exactly this scalar type, which can stand as an operand.
std::string literal(Numeric type, long double value);

// The limits of an integer type.
long double lowest_of(Numeric type);
long double highest_of(Numeric type);

// "id(0) + size(0) * (id(1) + size(1) * id(2))", for two work-item functions.
std::string linear_id(const char* id, const char* size, std::size_t dimensions);

// Whether a kernel may compute with the type.
bool has_type(const Dialect& dialect, Numeric type);

// The source, after the pragmas that enable the dialect's extensions that it uses.
std::string with_extension_pragmas(const std::string& source, const Dialect& dialect);

}  // namespace clstress::generators
