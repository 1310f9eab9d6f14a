// Scales a case to any global size, with its buffers and the arguments that give it that size.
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

// Integer arguments that tell a kernel the size of its launch. For an empty list, arguments with
// names such as "width" are used, unless the case sets them to something other than its own size.
struct SizeArguments {
  std::vector<std::string> width;
  std::vector<std::string> height;
  std::vector<std::string> items;
};

class LaunchScaler {
 public:
  // Throws Error when one of `named` is no integer argument of a kernel.
  LaunchScaler(const ParsedCase& parsed_case, SizeArguments named);

  bool is_one_dimensional() const { return dimensions_ == 1; }
  const SizeArguments& size_arguments() const { return size_arguments_; }

  // A one-dimensional kernel gets width * height work-items. The size is rounded down to whole
  // work-groups, of the size `group` or else of the case's own. The launch has the default Load.
  TestCase at(Extent extent, std::vector<std::uint64_t> group = {}) const;

 private:
  std::vector<std::string> size_arguments_among(std::vector<std::string> named,
                                                const std::vector<std::string>& usual,
                                                std::uint64_t own_size) const;

  const ParsedCase& parsed_case_;
  std::size_t dimensions_;
  SizeArguments size_arguments_;
};

}  // namespace clstress
