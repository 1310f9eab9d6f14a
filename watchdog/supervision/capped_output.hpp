// The start and the end of a stream of any length.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include <fmt/core.h>

namespace clstress {

class CappedOutput {
 public:
  static constexpr std::size_t kept_at_each_end = 32 << 10;

  void append(std::string_view bytes) {
    const std::size_t for_start = std::min(bytes.size(), kept_at_each_end - start_.size());
    start_ += bytes.substr(0, for_start);
    end_ += bytes.substr(for_start);
    if (end_.size() > kept_at_each_end) {
      left_out_ += end_.size() - kept_at_each_end;
      end_.erase(0, end_.size() - kept_at_each_end);
    }
  }

  std::string text() const {
    if (left_out_ == 0) return start_ + end_;
    return fmt::format("{}\n[{} bytes left out]\n{}", start_, left_out_, end_);
  }

 private:
  std::string start_;
  std::string end_;
  std::uint64_t left_out_ = 0;
};

}  // namespace clstress
