#include "generators/random/kernel_arguments.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/text.hpp"
#include "generators/edge_values.hpp"

namespace clstress::generators {

KernelArguments::KernelArguments(Random& random, const Features& features) : random_(random) {
  // Vectorisers of work-items take 4, 8 or 16 at a time, and need a second loop for the rest.
  launch_.local = {random.pick({2U, 4U, 7U, 8U, 8U, 16U, 16U, 16U, 19U, 32U})};
  if (features.has(Feature::dimensions) && random.chance(0.6)) {
    launch_.local = random.pick<std::vector<std::uint64_t>>(
        {{4, 2}, {8, 2}, {16, 2}, {3, 5}, {1, 8}, {4, 2, 2}, {2, 1, 3}});
  }
  for (const std::uint64_t size : launch_.local) group_size_ *= size;
  const unsigned groups = group_size_ > 16 ? random.between(1, 2) : random.between(2, 3);
  items_ = group_size_ * groups;
  launch_.global = launch_.local;
  launch_.global[random.below(launch_.global.size())] *= groups;
  if (features.has(Feature::dimensions) && random.chance(0.4)) {
    while (launch_.offset.size() < launch_.global.size())
      launch_.offset.push_back(1 + random.below(40));
  }
}

void KernelArguments::add(const std::string& type, const std::string& name, ArgumentValue value) {
  parameters_.push_back(type + " " + name);
  launch_.arguments[name] = std::move(value);
}

void KernelArguments::add_buffer(const std::string& space, const Variable& variable,
                                 unsigned copies) {
  // The values repeat, and their number is a prime, so that rows differ.
  Variable sample = variable;
  sample.elements = std::min(variable.elements * copies, 23U);
  add(fmt::format("{} {}*", space, variable.type.name()), variable.text,
      {values_for(sample), std::uint64_t{variable.type.bytes()} * variable.elements * copies});
}

std::vector<long double> KernelArguments::values_for(const Variable& variable) {
  const Numeric type = variable.type;
  std::vector<long double> values(std::size_t{std::max(variable.elements, 1U)} * type.width);
  for (long double& value : values) {
    const bool takes_any = !type.is_float() && variable.bound == any_bound(type);
    value = takes_any && random_.chance(0.5) ? edge_value(type, false, random_)
                                             : random_.between(wraps(type) ? 0 : -9, 9);
  }
  return values;
}

std::string KernelArguments::new_output(Numeric type) {
  const std::string name = "out_" + type.name();
  const unsigned row = outputs_[name]++;
  if (row == 0) add("__global " + type.name() + "*", name, {{77}});
  launch_.arguments[name].bytes += std::uint64_t{type.bytes()} * items_;
  return row == 0 ? name + "[id]" : fmt::format("{}[{} + id]", name, row * items_);
}

std::string KernelArguments::parameter_list() const { return join(parameters_, ", "); }

}  // namespace clstress::generators
