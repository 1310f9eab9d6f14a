// The sub-group masks and ballots of cl_khr_subgroup_ballot: a bit for each work-item, in a uint4.
#include <bitset>

#include "reference/builtin_call.hpp"

namespace clstress::reference {
namespace {

using Ballot = std::bitset<128>;

Ballot bits_below(std::size_t end) { return ~(~Ballot() << end); }

void give_ballot(const BuiltinCall& call, const Ballot& ballot) {
  for (unsigned i = 0; i < call.instruction.type.lanes; ++i) {
    call.result()[i] = {{.bits = (ballot >> 32UL * i & bits_below(32)).to_ullong()}};
  }
}

Value read_ballot(const BuiltinCall& call, Ballot ballot, std::size_t size) {
  const std::string& name = call.name;
  const std::size_t own = call.sub_group_local_id();
  const auto truth = [&](WideInteger index) {
    if (index >= size) return Value::any();
    return ballot[static_cast<std::size_t>(index)] ? Value::nonzero() : Value{};
  };
  ballot &= bits_below(size);
  if (name.ends_with("inverse_ballot")) return truth(own);
  if (name.ends_with("bit_extract")) return truth(call.number(1));
  if (name.ends_with("bit_count")) return {{.bits = ballot.count()}};
  if (name.ends_with("inclusive_scan")) return {{.bits = (ballot & bits_below(own + 1)).count()}};
  if (name.ends_with("exclusive_scan")) return {{.bits = (ballot & bits_below(own)).count()}};
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t index = name.ends_with("find_lsb") ? i : size - 1 - i;
    if (ballot[index]) return {{.bits = index}};
  }
  return Value::any();
}

}  // namespace

void query_sub_group_mask(const BuiltinCall& call) {
  const std::size_t own = call.sub_group_local_id();
  const Ballot all = bits_below(call.run.partition.sub_group_size);
  const Ballot below = bits_below(own), up_to = bits_below(own + 1);
  give_ballot(call, call.name.ends_with("eq_mask")   ? up_to ^ below
                    : call.name.ends_with("lt_mask") ? below
                    : call.name.ends_with("le_mask") ? up_to
                    : call.name.ends_with("gt_mask") ? all & ~up_to
                                                     : all & ~below);
}

void call_ballot_function(std::span<const BuiltinCall> calls) {
  const BuiltinCall& first = calls[0];
  const std::size_t most = first.run.partition.sub_group_size;
  if (most > Ballot().size()) unknown("a ballot of more than 128 work-items");
  if (first.name == "sub_group_ballot") {
    Ballot ballot;
    for (const BuiltinCall& call : calls) {
      ballot[call.sub_group_local_id()] = call.value(0).is_nonzero || call.number(0) != 0;
    }
    for (const BuiltinCall& call : calls) give_ballot(call, ballot);
    return;
  }
  const auto ballot_of = [](const BuiltinCall& call) {
    Ballot ballot;
    for (unsigned i = 0; i < 4; ++i) {
      ballot |= Ballot(static_cast<std::uint64_t>(call.number(0, i))) << 32UL * i;
    }
    return ballot;
  };
  for (const BuiltinCall& call : calls) {
    if (call.name.ends_with("inverse_ballot") && ballot_of(call) != ballot_of(first)) {
      undefined("an argument of " + call.name + " that differs between work-items");
    }
    // In a partly filled sub-group, the bits of the missing work-items may or may not count.
    call.give(merged(read_ballot(call, ballot_of(call), most),
                     read_ballot(call, ballot_of(call), call.sub_group_size()),
                     call.instruction.type));
  }
}

}  // namespace clstress::reference
