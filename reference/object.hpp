// The bytes of one variable, buffer or image. Pages are made on first use, so a large buffer costs
// only what the launch touches.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "reference/obstacle.hpp"
#include "reference/races.hpp"
#include "reference/scalar_operations.hpp"

namespace clstress::reference {

struct Byte {
  enum class Content : std::uint8_t { unset, exact, inexact };

  std::uint8_t bits = 0;
  Content content = Content::unset;
  // The scalar that was stored here, and which of its bytes this is. The host's data has size 0.
  ir::Kind kind = ir::Kind::none;
  std::uint8_t size = 0;
  std::uint8_t position = 0;
  std::uint8_t origin = 0;
  std::uint8_t accessed_as = 0;  // The alias classes of the accesses outside unions, as a mask.
  bool has_detail = false;       // The bits do not say all, so the object keeps the whole Value.
  std::uint32_t line = 0;
};

using Extent = std::array<std::int64_t, 2>;  // The offsets at which some bytes begin and end.

class Object {
 public:
  static constexpr std::uint32_t page_bytes = 256;

  explicit Object(Budget& budget) : budget_(budget) {}

  // Makes it unset, or filled with the host's data if it has some.
  void reset(std::uint64_t size);
  Value pointer();
  std::string description() const;

  Byte& at(std::uint32_t offset) { return page_of(offset).bytes[offset % page_bytes]; }
  AccessHistory& history_at(std::uint32_t offset);
  bool is_touched(std::uint32_t offset) const { return pages_[offset / page_bytes] != nullptr; }
  bool is_shared() const { return space == ir::Space::global || space == ir::Space::local; }
  void note_written(std::uint32_t position, std::uint32_t begin, std::uint32_t end) {
    Extent& extent = written.try_emplace(position, Extent{begin, end}).first->second;
    extent = {std::min<std::int64_t>(extent[0], begin), std::max<std::int64_t>(extent[1], end)};
  }

  // Whether one store of `size` bytes wrote all of them.
  bool holds_scalar(std::uint32_t offset, unsigned size);
  Value read(std::uint32_t offset, ir::Type type);
  void write(std::uint32_t offset, ir::Type type, const Value& value, std::uint32_t line);
  void copy(std::uint32_t offset, Object& source, std::uint32_t from, std::uint32_t count,
            std::uint32_t line);

  std::string_view name;
  ir::Space space = ir::Space::private_;
  std::uint32_t bytes = 0;
  std::uint32_t alignment = 1;
  std::uint32_t lifetime = 0;  // Unique in a run, and later ones are greater. 0 once it has ended.
  bool is_const = false;
  const ArgumentPlan* host_data = nullptr;
  std::uint8_t origin = 0;
  // Of a function's variable.
  const ir::Variable* variable = nullptr;
  std::uint32_t owner = 0, frame = 0;
  // In a sampled run, what each work-item of the current group has written, by its position.
  std::map<std::uint32_t, Extent> written;

 private:
  struct Page {
    std::vector<Byte> bytes;
    std::vector<AccessHistory> history;
  };

  Page& page_of(std::uint32_t offset) {
    Page* page = pages_[offset / page_bytes].get();
    return page != nullptr ? *page : make_page(offset / page_bytes);
  }
  Page& make_page(std::uint32_t index);
  void set_detail(std::uint32_t offset, const Value& value);
  void allocate(std::uint64_t more);

  Budget& budget_;
  std::uint64_t allocated_ = 0;
  std::vector<std::unique_ptr<Page>> pages_;
  std::unordered_map<std::uint32_t, Value> details_;
};

}  // namespace clstress::reference
