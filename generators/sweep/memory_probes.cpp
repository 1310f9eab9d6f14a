// vload*, vstore* and asynchronous copies, in each address space.
#include <algorithm>

#include "core/text.hpp"
#include "generators/edge_values.hpp"
#include "generators/source_text.hpp"
#include "generators/sweep/probe_kinds.hpp"

namespace clstress::generators {
namespace {

using enum ProbeArray::Role;

// How one vload or vstore lays out its vectors.
struct VectorLayout {
  VectorLayout(const Operation& operation, Numeric vector)
      : element(operation.pointers[0].element),
        is_half(contains(operation.name, "_half")),
        is_aligned(contains(operation.name, "a_half")),
        stride(is_aligned && vector.width == 3 ? 4 : vector.width),
        // Without cl_khr_fp16 an array of halves must be declared as ushort.
        declared(is_half ? element.with_kind(ScalarKind::unsigned_integer) : element) {}

  // The others need only the alignment of an element, so they are given no more.
  std::string misaligned(const std::string& pointer) const {
    return is_aligned ? pointer : pointer + " + 1";
  }
  std::string as_elements(const std::string& space, const std::string& pointer) const {
    return is_half ? fill("($0 half*)$1", {space.empty() ? "__private" : space, pointer}) : pointer;
  }

  Numeric element;
  bool is_half;
  bool is_aligned;
  unsigned stride;
  Numeric declared;
};

// Memory that only this work-item uses, as a declaration and a pointer.
std::pair<std::string, std::string> own_memory(ProbeWriter& writer, const VectorLayout& layout,
                                               unsigned elements) {
  const std::string count = std::to_string(elements);
  if (writer.operation.pointers[0].space.empty()) {
    return {fill("$0 own[$1]$2; ", {layout.declared.name(), count,
                                    layout.is_aligned ? " __attribute__((aligned(32)))" : ""}),
            "own"};
  }
  const std::string array = writer.add_array(local, layout.declared, writer.group_size * elements);
  return {fill("__local $0* own = $1 + lid * $2; ", {layout.declared.name(), array, count}), "own"};
}

std::string vector_load_probe(ProbeWriter& writer) {
  const Operation& operation = writer.operation;
  const VectorLayout layout(operation, operation.result);
  const std::string& space = operation.pointers[0].space;
  const bool is_shared = space == "__global" || space == "__constant";
  const unsigned rows = is_shared ? std::max(4U, 32 / layout.stride) : 2;
  const unsigned elements = rows * layout.stride + (layout.is_aligned ? 0 : 1);
  std::vector<long double> values = writer.edge_values(layout.element, elements);
  if (layout.is_half) {
    for (long double& value : values) {
      value = bits_of(layout.element,
                      edge_value(layout.element, writer.has_special_values, writer.random));
    }
  }
  std::string pointer = writer.add_array(space == "__constant" ? constant : input, layout.declared,
                                         std::move(values));
  std::string copy;
  if (!is_shared) {
    const auto [declaration, own] = own_memory(writer, layout, elements);
    copy = fill("$0for (uint k = 0; k < $1; ++k) $2[k] = $3[k]; ",
                {declaration, std::to_string(elements), own, pointer});
    pointer = own;
  }
  const std::string row = writer.form == OperandForm::constant  ? "1"
                          : writer.form == OperandForm::uniform ? "group"
                                                                : "id % " + std::to_string(rows);
  const std::string cast_space = space == "__global" ? "const __global" : space;
  return fill("{ $0$1[id] = $2($3, $4); }",
              {copy, writer.add_output(operation.result), operation.name, row,
               layout.misaligned(layout.as_elements(cast_space, pointer))});
}

std::string vector_store_probe(ProbeWriter& writer) {
  const Operation& operation = writer.operation;
  const Numeric vector = operation.operands[0];
  const VectorLayout layout(operation, vector);
  const std::string& space = operation.pointers[0].space;
  // An element before and one after show a store that is too wide.
  const std::string out =
      writer.add_array(output, layout.element, writer.items * layout.stride + 2);
  if (space == "__global") {
    return writer.for_each_operand_set({vector}, [&](auto& operands, auto& slot) {
      return fill("$0($1, $2, $3);", {operation.name, operands[0], slot, layout.misaligned(out)});
    });
  }
  const auto own = own_memory(writer, layout, 2 * layout.stride);
  const std::string pointer = layout.as_elements(space, own.second);
  // A half goes through a float and back, which is exact.
  const std::string copy = layout.is_half ? "vstore_half(vload_half($2 + k, $1), $3 * $2 + k, $0)"
                                          : "$0[$3 * $2 + k] = $1[$2 + k]";
  return writer.for_each_operand_set({vector}, [&](auto& operands, auto& slot) {
    return fill("{ $0$1($2, 1, $3); for (uint k = 0; k < $4; ++k) $5; }",
                {own.first, operation.name, operands[0], pointer, std::to_string(vector.width),
                 fill(copy, {out, pointer, std::to_string(layout.stride), slot})});
  });
}

std::string vector_memory_probe(ProbeWriter& writer) {
  return writer.operation.properties->category == BuiltinCategory::vector_load
             ? vector_load_probe(writer)
             : vector_store_probe(writer);
}

std::string async_copy_probe(ProbeWriter& writer) {
  const Operation& operation = writer.operation;
  const Numeric type = operation.pointers[0].element;
  constexpr unsigned count = 5;  // Fewer than the work-items, and no divisor of their number.
  const unsigned stride = operation.operands.size() == 2 ? 2 : 1;
  const unsigned groups = writer.items / writer.group_size;
  const std::string tile = writer.add_array(local, type, count);
  const std::string in =
      writer.add_array(input, type, writer.edge_values(type, groups * count * stride));
  const std::string out = writer.add_array(output, type, groups * count * stride);
  const std::string sizes = std::to_string(count) + (stride > 1 ? ", 2" : "");
  const char* pattern =
      operation.pointers[0].space == "__local"
          ? "{ event_t copied = $0($1, $2 + group * $4, $5, 0); wait_group_events(1, &copied); "
            "if (lid < $6) $3[group * $4 + lid] = $1[lid]; }"
          : "{ if (lid < $6) $1[lid] = $2[group * $4 + lid]; barrier(CLK_LOCAL_MEM_FENCE); "
            "event_t copied = $0($3 + group * $4, $1, $5, 0); wait_group_events(1, &copied); }";
  return fill(pattern, {operation.name, tile, in, out, std::to_string(count * stride), sizes,
                        std::to_string(count)});
}

}  // namespace

const ProbeKind vector_memory_probes{"vector memory", vector_memory_probe, 40, two_groups, true};
const ProbeKind async_copy_probes{"async copy", async_copy_probe, 12};

}  // namespace clstress::generators
