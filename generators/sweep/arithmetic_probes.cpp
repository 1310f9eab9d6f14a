// out_int[id] = rhadd(in_int[32 + id], in_int[id]);
#include "generators/source_text.hpp"
#include "generators/sweep/probe_kinds.hpp"

namespace clstress::generators {
namespace {

std::string arithmetic_probe(ProbeWriter& writer) {
  const Operation& operation = writer.operation;
  const std::string out = writer.add_output(operation.result);
  if (operation.pointers.empty()) {
    return writer.for_each_operand_set(operation.operands, [&](auto& operands, auto& slot) {
      const std::string store =
          fill("$0[$1] = $2;", {out, slot, fill(operation.expression, operands)});
      return operation.setup.empty() ? store
                                     : "{ " + fill(operation.setup, operands) + store + " }";
    });
  }

  // frexp and the like give a second result through their last parameter.
  const PointerParameter& pointer = operation.pointers[0];
  const std::string second_out = writer.add_output(pointer.element);
  const std::string local =
      pointer.space == "__local"
          ? writer.add_array(ProbeArray::Role::local, pointer.element, writer.group_size)
          : "";
  return writer.for_each_operand_set(operation.operands, [&](auto operands, auto& slot) {
    const std::string stored = second_out + "[" + slot + "]";
    const std::string second = pointer.space.empty() ? "second"
                               : local.empty()       ? stored
                                                     : local + "[lid]";
    operands.push_back("&" + second);
    const std::string store =
        fill("$0[$1] = $2;", {out, slot, fill(operation.expression, operands)});
    if (second == stored) return "{ " + store + " }";
    return fill("{ $0$1 $2 = $3; }",
                {local.empty() ? pointer.spelled + " second; " : "", store, stored, second});
  });
}

}  // namespace

const ProbeKind arithmetic_probes{"arithmetic", arithmetic_probe, 48, two_groups, true};

}  // namespace clstress::generators
