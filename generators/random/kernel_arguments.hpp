// The parameters of a random kernel, and the launch that gives them values.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/test_case.hpp"
#include "generators/random/expression_writer.hpp"

namespace clstress::generators {

class KernelArguments {
 public:
  KernelArguments(Random& random, const Features& features);

  unsigned group_size() const { return group_size_; }
  unsigned items() const { return items_; }

  void add(const std::string& type, const std::string& name, ArgumentValue value);
  // Of as many elements as `variable` has, times `copies`, with values within its bound.
  void add_buffer(const std::string& space, const Variable& variable, unsigned copies = 1);
  // Values for every lane of every element.
  std::vector<long double> values_for(const Variable& variable);
  // An element of an output buffer that only this work-item stores to, by one statement.
  std::string new_output(Numeric type);

  std::string parameter_list() const;
  const Launch& launch() const { return launch_; }

 private:
  Random& random_;
  Launch launch_;
  unsigned group_size_ = 1;
  unsigned items_ = 1;
  std::vector<std::string> parameters_;
  std::map<std::string, unsigned> outputs_;  // How many each buffer has for a work-item.
};

}  // namespace clstress::generators
