// Clang is the reference for a driver only for a portable kernel: one that every compiler reads as
// the same program.
#pragma once

#include "core/dialect.hpp"
#include "core/test_case.hpp"

namespace clstress {

// True when the case has only the specification's options, in a version that the dialect has;
// includes no file; and has no name, condition, pragma, attribute or character whose meaning is
// left to the vendor.
bool is_portable(const TestCase& test, const Dialect& dialect);

// The same, for a case that the driver has built: it may also have the options and the spellings
// that a compiler can refuse, but cannot take in another sense.
bool has_portable_meaning(TestCase test, const Dialect& dialect);

// Whether the dialect has the version of OpenCL C that the options select, or build C++ on.
bool has_version_of(const std::string& options, const Dialect& dialect);

// They are optional in the embedded profile.
bool has_64_bit_integers(const Dialect& dialect);

}  // namespace clstress
