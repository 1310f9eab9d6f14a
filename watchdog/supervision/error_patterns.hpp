// Parses what drivers and compilers print. Text that they quote from the case is ignored.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/test_case.hpp"

namespace clstress {

// The message of a crash: an assertion, UNREACHABLE, LLVM ERROR, a panic, a sanitizer's report, an
// uncaught exception or a corrupt heap. Empty when there is none.
std::string fatal_message(std::string_view output);
bool reports_corrupt_heap(std::string_view message);

// The first line that reports an error; empty when there is none.
std::string first_error(std::string_view log);
// The first error, or else the first line that starts with "can't", or else the first line.
std::string failure_reason(std::string_view log);

// The line in which a compiler reports a failure of its own; empty when it only refuses the case.
std::string internal_failure(std::string_view log, const TestCase& test);

// Whether Mesa's drm-shim has failed the driver, as when asahi uploads a program's constants.
bool reports_stub_failure(std::string_view output);

// The line that reports a full disk or quota; empty when there is none.
std::string disk_error(std::string_view output, const TestCase& test);

// For a compiler that caught its own crash and reported it: the signal, or 0 if it names none.
std::optional<int> reported_crash(std::string_view output, const TestCase& test);

// The last line before an exit, if it has the form "InvalidArraySize: ..."; else empty.
std::string exit_message(std::string_view output);

}  // namespace clstress
