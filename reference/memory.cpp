#include "reference/memory.hpp"

namespace clstress::oracles {
namespace {

bool races(const Accessor& earlier, const Accessor& now) {
  if (earlier.group == Accessor::nobody) return false;
  return earlier.group != now.group ||
         (earlier.item != now.item && earlier.barriers == now.barriers);
}

void add_reader(Accessor& readers, const Accessor& by) {
  if (readers.group != Accessor::nobody && readers.group != by.group) {
    readers.group = Accessor::several;
  } else if (races(readers, by)) {
    readers.item = Accessor::several;
  } else {
    readers = by;
  }
}

}  // namespace

Slot& Object::touch(std::uint64_t index, bool writes, Accessor by) {
  if (!is_alive) undefined("a variable used after its scope has ended");
  const auto [entry, is_new] = slots.try_emplace(index);
  Slot& slot = entry->second;
  if (is_new && plan != nullptr) slot.cell = initial_cell(*plan, index);
  if (space == Space::private_ || space == Space::constant) return slot;
  if (races(slot.writer, by) || (writes && races(slot.reader, by))) undefined("a data race");
  if (writes) {
    slot.writer = by;
  } else {
    add_reader(slot.reader, by);
  }
  return slot;
}

std::uint64_t offset_of_cell(const KernelArgument& argument, std::uint64_t index) {
  const std::vector<ScalarField>& fields = argument.fields;
  return index / fields.size() * argument.bytes + fields[index % fields.size()].offset;
}

Cell initial_cell(const ArgumentPlan& plan, std::uint64_t index) {
  const std::vector<ScalarField>& fields = plan.argument.fields;
  const std::uint64_t offset = offset_of_cell(plan.argument, index);
  Cell cell;
  for (std::uint32_t i = 0; !plan.pattern.empty() && i < fields[index % fields.size()].bytes; ++i) {
    const auto byte = static_cast<unsigned char>(plan.pattern[(offset + i) % plan.pattern.size()]);
    cell.bits |= std::uint64_t{byte} << 8 * i;
  }
  return cell;
}

}  // namespace clstress::oracles
