// Work-item and work-group functions, in launches of up to three dimensions with a global offset.
#include "generators/source_text.hpp"
#include "generators/sweep/probe_kinds.hpp"

namespace clstress::generators {
namespace {

// In each dimension the local size, the number of groups and the offset all differ.
Launch offset_launch(Random& random) {
  std::vector<std::pair<std::uint64_t, std::uint64_t>> dimensions{{4, 3}, {3, 2}, {2, 1}};
  random.shuffle(dimensions);
  dimensions.resize(random.pick({1, 2, 3, 3, 3}));
  Launch launch;
  for (const auto& [size, groups] : dimensions) {
    launch.local.push_back(size);
    launch.global.push_back(size * groups);
    launch.offset.push_back(13 + random.below(90));
  }
  return launch;
}

Launch collective_launch(Random& random) {
  Launch launch{.local = random.pick<std::vector<std::uint64_t>>(
                    {{16}, {16}, {32}, {7}, {21}, {8, 2}, {3, 5}, {4, 2, 2}, {2, 3, 3}})};
  launch.global = launch.local;
  launch.global.back() *= 2;
  return launch;
}

std::string work_item_probe(ProbeWriter& writer) {
  const Operation& operation = writer.operation;
  if (operation.operands.empty())
    return fill("$0[id] = $1();", {writer.add_output(operation.result), operation.name});
  // Past the launch's dimensions an id is 0 and a size is 1.
  const int dimensions = writer.has_special_values ? 4 : 3;
  if (writer.form == OperandForm::loaded || writer.form == OperandForm::uniform) {
    const auto asked = writer.small_values(uint_type, writer.items, 0, dimensions - 1);
    return fill(
        "$0[id] = $1($2);",
        {writer.add_output(operation.result), operation.name,
         writer.load(uint_type, asked, writer.form == OperandForm::uniform ? "group" : "id")});
  }
  std::string code;
  for (int dimension = 0; dimension < dimensions; ++dimension) {
    code += fill("$0[id] = $1($2); ",
                 {writer.add_output(operation.result), operation.name, std::to_string(dimension)});
  }
  return "{ " + code + "}";
}

std::string work_group_probe(ProbeWriter& writer) {
  const Operation& operation = writer.operation;
  const Numeric type = operation.operands[0];
  const std::string out = writer.add_output(operation.result);
  if (operation.name.ends_with("_all") || operation.name.ends_with("_any")) {
    // The first group agrees, and the second has one work-item that differs.
    const bool usual = operation.name.ends_with("_all");
    std::vector<long double> votes(writer.items, usual ? -2 : 0);
    votes[writer.items - 1 - writer.random.below(writer.group_size)] = usual ? 0 : 4;
    return fill("$0[id] = $1($2) != 0;", {out, operation.name, writer.load(type, votes, "id")});
  }
  // Small whole numbers have one sum and one product in any order.
  const std::vector<long double> values =
      operation.name.ends_with("_add")   ? writer.small_values(type, writer.items, -20, 40)
      : operation.name.ends_with("_mul") ? writer.small_values(type, writer.items, -1, 1)
                                         : writer.edge_values(type, writer.items);
  std::string arguments =
      writer.form == OperandForm::constant
          ? literal(type, values[0])
          : writer.load(type, values, writer.form == OperandForm::uniform ? "group" : "id");
  if (operation.operands.size() == 2) {
    for (const std::uint64_t size : writer.launch.local)
      arguments += ", " + std::to_string(writer.random.below(size));
  }
  return fill("$0[id] = $1($2);", {out, operation.name, arguments});
}

}  // namespace

const ProbeKind work_item_probes{"work-item", work_item_probe, 12, offset_launch};
const ProbeKind work_group_probes{"work-group", work_group_probe, 12, collective_launch};

}  // namespace clstress::generators
