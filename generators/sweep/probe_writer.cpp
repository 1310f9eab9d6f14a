#include "generators/sweep/probe_writer.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "core/text.hpp"
#include "generators/edge_values.hpp"
#include "generators/source_text.hpp"
#include "language/constructs.hpp"

namespace clstress::generators {
namespace {

unsigned product_of(const std::vector<std::uint64_t>& sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{1}, std::multiplies());
}

unsigned widest_of(const std::vector<Numeric>& types) {
  return std::ranges::max(types, {}, &Numeric::width).width;
}

std::string row_literal(Numeric type, const std::vector<long double>& values, unsigned row) {
  std::vector<std::string> lanes;
  for (unsigned lane = 0; lane < type.width; ++lane)
    lanes.push_back(literal(type.scalar(), values[row * type.width + lane]));
  if (!type.is_vector()) return lanes[0];
  if (std::ranges::count(lanes, lanes[0]) == std::ssize(lanes)) lanes.resize(1);
  return fill("(($0)($1))", {type.name(), join(lanes, ", ")});
}

}  // namespace

ProbeWriter::ProbeWriter(const Operation& probed, OperandForm operand_form,
                         bool with_special_values, const Launch& sizes, Random& source)
    : operation(probed),
      form(operand_form),
      has_special_values(with_special_values),
      launch(sizes),
      items(product_of(sizes.global)),
      group_size(product_of(sizes.local)),
      random(source),
      probe{.name = without_width(probed.name)} {}

std::string ProbeWriter::add_array(ProbeArray::Role role, Numeric type, unsigned elements) {
  probe.arrays.push_back({role, type, elements, {}});
  return fmt::format("@{}", probe.arrays.size() - 1);
}

std::string ProbeWriter::add_array(ProbeArray::Role role, Numeric type,
                                   std::vector<long double> values) {
  std::string mark = add_array(role, type, static_cast<unsigned>(values.size() / type.width));
  probe.arrays.back().values = std::move(values);
  return mark;
}

std::string ProbeWriter::load(Numeric type, std::vector<long double> values,
                              const std::string& index) {
  if (std::ranges::all_of(values, is_storable))
    return add_array(ProbeArray::Role::input, type, std::move(values)) + "[" + index + "]";
  for (long double& value : values) value = bits_of(type, value);
  const Numeric bits = type.with_kind(ScalarKind::unsigned_integer);
  return fill("as_$0($1)", {type.name(), load(bits, std::move(values), index)});
}

std::vector<long double> ProbeWriter::edge_values(Numeric type, unsigned elements) {
  std::vector<long double> values(std::size_t{elements} * type.width);
  for (long double& value : values) value = edge_value(type, false, random);
  return values;
}

std::vector<long double> ProbeWriter::small_values(Numeric type, unsigned elements, int low,
                                                   int high) {
  if (type.kind == ScalarKind::unsigned_integer) low = std::max(low, 0);
  std::vector<long double> values(std::size_t{elements} * type.width);
  for (long double& value : values) value = random.between(low, high);
  return values;
}

// One lane of each operand, within the operation's domain. `last` is such a lane, or empty.
std::vector<long double> ProbeWriter::draw_lane(const std::vector<Numeric>& types,
                                                const std::vector<long double>& last,
                                                const std::vector<bool>& is_kept) {
  constexpr int most_draws = 50;  // The kept operands may allow no other values.
  std::vector<long double> lane(types.size());
  for (int draw = 0; last.empty() || draw < most_draws; ++draw) {
    for (std::size_t i = 0; i < types.size(); ++i) {
      if (!last.empty() && is_kept[i]) {
        lane[i] = last[i];
      } else if (i > 0 && types[i].scalar() == types[i - 1].scalar() && random.chance(0.2)) {
        lane[i] = lane[i - 1];  // Only equal operands tell > from >=.
      } else if (types[0].is_float() && types[i].is_signed() && random.chance(0.6)) {
        lane[i] = random.between(-5, 5);  // An exponent.
      } else {
        lane[i] = edge_value(types[i], has_special_values, random);
      }
    }
    if (!operation.domain || operation.domain(lane)) return lane;
  }
  return last;
}

ProbeWriter::Table ProbeWriter::draw_rows(const std::vector<Numeric>& types, unsigned rows,
                                          std::size_t constant_operand) {
  Table table(types.size());
  std::vector<long double> values;
  std::vector<bool> is_kept(types.size());
  const unsigned width = widest_of(types);
  for (unsigned row = 0; row < rows; ++row) {
    for (unsigned lane = 0; lane < width; ++lane) {
      for (std::size_t i = 0; i < types.size(); ++i)
        is_kept[i] = i == constant_operand || lane >= types[i].width;
      values = draw_lane(types, values, is_kept);
      for (std::size_t i = 0; i < types.size(); ++i) {
        if (lane < types[i].width) table[i].push_back(values[i]);
      }
    }
  }
  return table;
}

std::string ProbeWriter::for_each_operand_set(const std::vector<Numeric>& types,
                                              const Statement& statement) {
  const unsigned width = widest_of(types);
  if (form == OperandForm::constant) {
    const unsigned rows = std::max(1U, 4 / width);
    const Table table = draw_rows(types, rows, types.size());
    std::string code;
    for (unsigned row = 0; row < rows; ++row) {
      std::vector<std::string> operands;
      for (std::size_t i = 0; i < types.size(); ++i)
        operands.push_back(row_literal(types[i], table[i], row));
      code += statement(operands, std::to_string(row)) + " ";
    }
    return "if (id == 0) { " + code + "}";
  }

  constexpr unsigned most_lanes = 64;
  const unsigned rows =
      form == OperandForm::uniform ? items / group_size : std::min(items, most_lanes / width);
  const std::string index = form == OperandForm::uniform  ? "group"
                            : form == OperandForm::loaded ? "i"
                            : rows == items               ? "id"
                                                          : fmt::format("id % {}", rows);
  const std::size_t constant_operand =
      form == OperandForm::mixed && types.size() > 1 ? random.below(types.size()) : types.size();
  const Table table = draw_rows(types, rows, constant_operand);
  std::vector<std::string> operands;
  for (std::size_t i = 0; i < types.size(); ++i) {
    operands.push_back(i == constant_operand ? row_literal(types[i], table[i], 0)
                                             : load(types[i], table[i], index));
  }
  if (form != OperandForm::loaded) return statement(operands, "id");
  // The count is loaded too, so that the loop is not unrolled.
  return fill("if (id == 0) for (uint i = 0, n = $0; i < n; ++i) $1",
              {load(uint_type, {static_cast<long double>(rows)}, "0"), statement(operands, "i")});
}

}  // namespace clstress::generators
