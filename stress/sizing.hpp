// One case at any launch size: its buffers and its size arguments follow the work-items.
#pragma once

#include <string>
#include <vector>

#include "language/parsed_case.hpp"

namespace clstress {

struct Extent {
  std::uint64_t width = 1;
  std::uint64_t height = 1;

  std::uint64_t items() const { return width * height; }
};

// "1920x1080", or "4096" for one row. Throws Error for anything else.
Extent parse_extent(const std::string& text);

// Integer arguments that tell a kernel the size of its launch. Where a list is empty, an argument
// with a usual name counts, unless the case gives it a value that is not that of its own launch.
struct SizeArguments {
  std::vector<std::string> width;
  std::vector<std::string> height;
  std::vector<std::string> items;
};

class Sizing {
 public:
  // Throws Error when one of `named` is no integer argument of a kernel.
  Sizing(const ParsedCase& parsed_case, SizeArguments named);

  bool is_flat() const { return dimensions_ == 1; }
  const SizeArguments& followers() const { return followers_; }

  // A kernel of one dimension gets all the items in a row. The size is rounded down to whole
  // groups: of `group`, or if that is empty of the case's own. The launch has the plainest load.
  TestCase at(Extent extent, std::vector<std::uint64_t> group = {}) const;

 private:
  std::vector<std::string> followers_among(std::vector<std::string> named,
                                           const std::vector<std::string>& usual,
                                           std::uint64_t own_size) const;

  const ParsedCase& parsed_case_;
  std::size_t dimensions_;
  SizeArguments followers_;
};

}  // namespace clstress
