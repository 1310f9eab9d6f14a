// A real ICD that compiles nothing and fails on demand. Its target is named "fake".
//
// A rule is STAGE:FAULT, optionally followed by :N/M (fail the first N of every M times) or
// :after=N (only once this process has made N earlier programs).
//   In a kernel, anywhere:  // fake:build:segv
//   In FAKE_ICD_RULES, one a line, with conditions on the source and options, all of which must
//   hold:  binary:abort@barrier(@float4@!-cl-opt-disable     ("!" is "does not contain")
//
// STAGE: list (asking for the platform), context, compile, link, build, rebuild, binary, kernel,
// args, launch or release (of a program). The first two see no source.
//
// FAULT:
//   segv, segv2, ill, fpe     a signal; the two SIGSEGV are at different places
//   abort, abort2             two different failed assertions
//   unreachable, llvm-error, panic    the message of that name, then abort()
//   unwrap                    a panic whose message says nothing of its cause
//   throw                     an exception that nothing catches
//   overflow                  endless recursion
//   exit, exit=N              exit(9) or exit(N)
//   spin, deadlock, grow      for ever; grow touches new memory
//   handled                   faults, and its own handler exits with status 1
//   child                     a child process faults, and the call returns an error
//   error, error=N            the call returns CL_OUT_OF_RESOURCES, or the code N
//   diagnostic, internal      the build fails with an error, or an internal error, in its log
// After these the call succeeds:
//   recover                   faults, and its own handler carries on
//   heap                      writes just past a heap block, which AddressSanitizer sees
//   flood, flood=MB           writes 64 MB to stderr, between "flood begins" and "flood ends"
//   linger                    leaves a child that sleeps for ten minutes, and prints its pid
//   threads                   runs the same code on eight threads at once
//   slow=S, sleep=S           spends S seconds of CPU time, or of wall time
//   leak=MB                   keeps that much memory
//
// FAKE_ICD_COUNTER names a file that counts for N/M across processes; without it, N/M is a chance.
// FAKE_ICD_MODE lists any of: no-device, two-devices, gpu, embedded, no-compiler, no-builtins
// (sources that call get_global_id do not link) and il-extension (it takes SPIR-V, but only through
// cl_khr_il_program). A source with #error gets a diagnostic.
//
// There are three builds; tests/support/fake_icd.hpp finds them.
#pragma once

#include <string>

namespace fake_icd {

struct Source {
  std::string text;
  std::string options;
  int earlier_programs = 0;
  std::string log;
};

bool has_mode(const char* mode);

// Carries out the rules that match. Returns the OpenCL error code for the call.
int enter_stage(const std::string& stage, Source& source);

int commit_fault(const std::string& fault, const std::string& amount, std::string& log);

}  // namespace fake_icd
