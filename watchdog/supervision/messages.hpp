// Reads what drivers and compilers print. Text that they quote from the case never counts.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/test_case.hpp"

namespace clstress {

// A dying driver's last words: an assertion, UNREACHABLE, LLVM ERROR, a panic, a sanitizer's
// report, an uncaught exception or a corrupt heap. Empty when there are none.
std::string fatal_message(std::string_view output);
bool reports_corrupt_heap(std::string_view message);

// The first line that reports an error; empty when there is none.
std::string first_error(std::string_view log);
// That, or else a line on what cannot be done, or the first that says anything.
std::string first_complaint(std::string_view log);

// The line in which a compiler reports a failure of its own; empty when it only refuses the case.
std::string internal_failure(std::string_view log, const TestCase& test);

// For a compiler that caught its own crash and reported it: the signal, or 0 if it names none.
std::optional<int> reported_crash(std::string_view output, const TestCase& test);

// The last line before an exit, if it has the form "InvalidArraySize: ..."; else empty.
std::string parting_words(std::string_view output);

}  // namespace clstress
