#include "watchdog/worker/stdout_capture.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>

namespace clstress::worker {
namespace {

constexpr off_t most_printed_bytes = 4 << 20;

}  // namespace

StdoutCapture::StdoutCapture()
    : file_(memfd_create("printf", MFD_CLOEXEC | MFD_ALLOW_SEALING)),
      real_stdout_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) {
  // The size is fixed, as --memory does not count this file. It is more than the limit, so that
  // output which was cut off is recognised by its length.
  if (!real_stdout_ || ftruncate(file_.get(), 2 * most_printed_bytes) != 0 ||
      fcntl(file_.get(), F_ADD_SEALS, F_SEAL_GROW) != 0) {
    file_.close();
    return;
  }
  std::fflush(stdout);
  dup2(file_.get(), STDOUT_FILENO);
}

StdoutCapture::~StdoutCapture() {
  if (!file_) return;
  const std::string collected = text().value_or("");
  dup2(real_stdout_.get(), STDOUT_FILENO);
  std::clearerr(stdout);
  write_all(STDOUT_FILENO, collected);
}

std::optional<std::string> StdoutCapture::text() const {
  std::fflush(stdout);
  const off_t length = lseek(file_.get(), 0, SEEK_CUR);
  if (length < 0 || length > most_printed_bytes) return std::nullopt;
  std::string bytes(static_cast<std::size_t>(length), '\0');
  if (pread(file_.get(), bytes.data(), bytes.size(), 0) != length) return std::nullopt;
  return bytes;
}

}  // namespace clstress::worker
