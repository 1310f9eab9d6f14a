// Calls of printf, each with one conversion specification, which it also prints.
#include "core/text.hpp"
#include "generators/source_text.hpp"
#include "generators/sweep/probe_kinds.hpp"

namespace clstress::generators {
namespace {

// The operation's `setup` is the specification.
std::string printf_probe(ProbeWriter& writer) {
  const Operation& operation = writer.operation;
  const Numeric type = operation.operands[0];
  std::vector<long double> values = writer.edge_values(type, 2);
  // Quarters print exactly with two decimals, so the way of rounding does not matter.
  for (long double& value : values) {
    if (type.is_float()) value = writer.random.between(-39, 39) / 4.0L;
    if (operation.setup.ends_with('c')) value = writer.random.between('a', 'z');
  }
  const std::string argument = operation.setup.ends_with('s') ? "\"text\""
                               : writer.form == OperandForm::constant && !type.is_vector()
                                   ? literal(type, values[0])
                                   : writer.load(type, values, "id");
  return fill(R"(if (id < 2) printf("%%$0 [%$0]\n", $1);)", {operation.setup, argument});
}

}  // namespace

std::vector<Operation> printf_operations(const Dialect& dialect) {
  if (dialect.default_version() < 120) return {};
  const std::vector<std::pair<const char*, std::string_view>> specifications{
      {"int", "d i 5d -5d +d 08d .4d c 3c s 6s -6s .2s"},
      {"uint", "u o x X #x #o 10u 08x"},
      {"char", "hhd"},
      {"uchar", "hhu hhx"},
      {"short", "hd"},
      {"ushort", "hu hx"},
      {"long", "ld"},
      {"ulong", "lu lx"},
      {"float", "f F .2f 9.3f -9.3f +f 09.2f e E .3e g G"},
      {"double", "f .2f e g"},
      {"char8", "v8hhd"},
      {"uchar16", "v16hhx"},
      {"short3", "v3hd"},
      {"int4", "v4hld"},
      {"uint2", "#v2hlx"},
      {"long2", "v2ld"},
      {"float4", ".2v4hlf"},
      {"float3", "v3hle"},
      {"double2", "v2lf"}};
  std::vector<Operation> operations;
  for (const auto& [name, list] : specifications) {
    const Numeric type = *numeric_of(name);
    if (!has_type(dialect, type)) continue;
    for (const std::string_view specification : split(list, ' ')) {
      operations.push_back({.name = "printf",
                            .kind = &printf_probes,
                            .version = dialect.default_version(),
                            .operands = {type},
                            .setup = std::string(specification)});
    }
  }
  return operations;
}

const ProbeKind printf_probes{"printf", printf_probe, 16};

}  // namespace clstress::generators
