#include "reference/trace.hpp"

#include <algorithm>

#include "reference/builtin_call.hpp"

namespace clstress::reference {
namespace {

std::optional<Numeric> traced_type(ir::Type type) {
  if (type.kind == ir::Kind::none || type.kind == ir::Kind::pointer) return std::nullopt;
  const ScalarKind kind = type.kind == ir::Kind::floating         ? ScalarKind::floating
                          : type.kind == ir::Kind::signed_integer ? ScalarKind::signed_integer
                                                                  : ScalarKind::unsigned_integer;
  return Numeric{kind, 8U * type.bytes, type.lanes};
}

bool only_computes(const BuiltinCall& call) {
  using enum BuiltinCategory;
  constexpr std::array categories{math,       integer,    common, geometric,
                                  relational, conversion, shuffle};
  const BuiltinProperties* builtin = call.builtin.properties;
  return builtin != nullptr && std::ranges::count(categories, builtin->category) != 0 &&
         traced_type(call.instruction.type) &&
         std::ranges::all_of(call.site.arguments, [](const ir::Operand& argument) {
           return traced_type(argument.type).has_value();
         });
}

std::string traced_bytes(const Value* lanes, Numeric type) {
  std::string bytes;
  for (unsigned lane = 0; lane < type.width; ++lane) {
    const Scalar& value = lanes[lane].scalar;
    const std::uint64_t bits = value.precision == Scalar::Precision::nan ? UINT64_MAX : value.bits;
    for (unsigned bit = 0; bit < type.bits; bit += 8) bytes += static_cast<char>(bits >> bit);
  }
  bytes.resize(type.bytes());
  return bytes;
}

}  // namespace

void Trace::note_step(Interpreter& item, const ir::Instruction& instruction) {
  if (instruction.file != 0) return;
  if (instruction.line >= executed.size()) executed.resize(instruction.line + 1);
  executed[instruction.line] = true;
  if (instruction.op != ir::Op::builtin) return;
  const BuiltinCall call(item, instruction);
  if (!only_computes(call)) return;

  TracedCall& traced = calls[instruction.n];
  if (traced.name.empty()) {
    traced = {call.name, instruction.line, *traced_type(instruction.type)};
    for (std::size_t i = 0; i < call.count(); ++i)
      traced.types.push_back(*traced_type(call.type(i)));
  }
  if (traced.arguments.size() == TracedCall::most_executions) return;
  std::vector<std::string> arguments;
  for (std::size_t i = 0; i < call.count(); ++i) {
    arguments.push_back(traced_bytes(item.registers() + call.operand(i).at, traced.types[i]));
  }
  traced.arguments.insert(std::move(arguments));
}

void Trace::note_access(const Interpreter& item, const Object& object, std::uint32_t begin,
                        std::uint32_t end, AccessKind kind) {
  if (object.host_data == nullptr) return;
  BufferUse& use = buffers[std::string(object.name)];
  use.end = std::max<std::uint64_t>(use.end, end);
  if (kind != AccessKind::write) {
    for (std::uint32_t at = begin; at < end && use.read.size() < BufferUse::most_reads; ++at) {
      use.read.insert(at);
    }
  }
  if (kind == AccessKind::read || object.name != watched_buffer || watched_offset < begin ||
      watched_offset >= end) {
    return;
  }
  writer = item.local_id;
  for (std::size_t i = 0; i < writer->size(); ++i) {
    (*writer)[i] += item.run.group.id[i] * item.run.partition.local[i];
  }
}

}  // namespace clstress::reference
