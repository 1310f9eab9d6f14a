// Gives one probe its arrays and operands.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "generators/sweep/operation.hpp"
#include "generators/sweep/probe_program.hpp"

namespace clstress::generators {

// Each form leads to another part of a compiler.
enum class OperandForm : std::uint8_t {
  varying,   // Loaded by the work-item's id: the vectoriser of work-items.
  constant,  // Literals: constant folding.
  loaded,    // Loaded in a loop, by one work-item: scalar code, or the loop vectoriser.
  uniform,   // The same in a whole work-group: code that is kept scalar and broadcast.
  mixed,     // One operand a literal, and the others varying: algebraic simplification.
};
constexpr std::size_t operand_forms = 5;

class ProbeWriter {
 public:
  // The statement that computes with these operands, and stores to this element of the outputs.
  using Statement =
      std::function<std::string(const std::vector<std::string>& operands, const std::string& slot)>;

  ProbeWriter(const Operation& probed, OperandForm operand_form, bool with_special_values,
              const Launch& sizes, Random& source);

  // These return the mark of a new array, such as "@2".
  std::string add_array(ProbeArray::Role role, Numeric type, unsigned elements);
  std::string add_array(ProbeArray::Role role, Numeric type, std::vector<long double> values);
  std::string add_output(Numeric type) { return add_array(ProbeArray::Role::output, type, items); }
  // An expression that loads one element of these values.
  std::string load(Numeric type, std::vector<long double> values, const std::string& index);

  // The lanes of this many elements.
  std::vector<long double> edge_values(Numeric type, unsigned elements);
  std::vector<long double> small_values(Numeric type, unsigned elements, int low, int high);

  // The statement, for operands of these types in the probe's form. Slots are below `items`.
  std::string for_each_operand_set(const std::vector<Numeric>& types, const Statement& statement);

  const Operation& operation;
  const OperandForm form;
  const bool has_special_values;
  const Launch& launch;
  const unsigned items;
  const unsigned group_size;
  Random& random;
  Probe probe;

 private:
  using Table = std::vector<std::vector<long double>>;  // For each operand, its lanes row by row.

  Table draw_rows(const std::vector<Numeric>& types, unsigned rows, std::size_t constant_operand);
  std::vector<long double> draw_lane(const std::vector<Numeric>& types,
                                     const std::vector<long double>& last,
                                     const std::vector<bool>& is_kept);
};

}  // namespace clstress::generators
