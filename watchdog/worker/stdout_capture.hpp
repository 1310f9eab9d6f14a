// Collects a kernel's printf output. Drivers write it to stdout before clFinish returns, and write
// their own messages to stderr.
#pragma once

#include <optional>
#include <string>

#include "core/descriptor.hpp"

namespace clstress::worker {

// Redirects stdout for its lifetime, and then copies what it collected to the real stdout.
class StdoutCapture {
 public:
  StdoutCapture();
  StdoutCapture(const StdoutCapture&) = delete;
  StdoutCapture& operator=(const StdoutCapture&) = delete;
  ~StdoutCapture();

  // Nothing when the output was cut off, at 4 MiB.
  std::optional<std::string> text() const;

 private:
  Descriptor file_;
  Descriptor real_stdout_;
};

}  // namespace clstress::worker
