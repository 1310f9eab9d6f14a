#include "reference/object.hpp"

#include <algorithm>

namespace clstress::reference {

void Object::allocate(std::uint64_t more) {
  allocated_ += more;
  budget_.allocate(more);
  budget_.spend(more / 256);
}

void Object::reset(std::uint64_t size) {
  if (size > UINT32_MAX - page_bytes) unknown("an object of 4 GiB or more");
  budget_.bytes -= std::exchange(allocated_, 0);
  bytes = static_cast<std::uint32_t>(size);
  const std::size_t pages = bytes / page_bytes + 1;
  allocate(pages * sizeof(void*));
  pages_ = std::vector<std::unique_ptr<Page>>(pages);
  if (!details_.empty()) details_ = decltype(details_)();
}

Value Object::pointer() { return {.object = this, .lifetime = lifetime, .end = bytes}; }

std::string Object::description() const {
  return name.empty() ? "an unnamed object" : "'" + std::string(name) + "'";
}

Object::Page& Object::make_page(std::uint32_t index) {
  const std::uint32_t first = index * page_bytes;
  const std::uint32_t count = std::min(page_bytes, bytes - first);
  allocate(2 * sizeof(Page) + count * sizeof(Byte));
  Page& page = *(pages_[index] = std::make_unique<Page>());
  if (host_data == nullptr) {
    page.bytes.resize(count);
    return page;
  }
  page.bytes.resize(count, {.content = Byte::Content::exact, .origin = origin});
  const std::string& pattern = host_data->pattern;
  for (std::uint32_t i = 0; i < count && !pattern.empty(); ++i) {
    page.bytes[i].bits = pattern[(first + i) % pattern.size()];
  }
  return page;
}

AccessHistory& Object::history_at(std::uint32_t offset) {
  Page& page = page_of(offset);
  if (page.history.empty()) {
    allocate(page.bytes.size() * sizeof(AccessHistory));
    page.history.resize(page.bytes.size());
  }
  return page.history[offset % page_bytes];
}

void Object::set_detail(std::uint32_t offset, const Value& value) {
  if (details_.insert_or_assign(offset, value).second) allocate(2 * sizeof(Value));
}

bool Object::holds_scalar(std::uint32_t offset, unsigned size) {
  if (size > bytes - offset) return false;
  for (unsigned i = 0; i < size; ++i) {
    const Byte& byte = at(offset + i);
    if (byte.size != size || byte.position != i) return false;
  }
  return true;
}

Value Object::read(std::uint32_t offset, ir::Type type) {
  const Byte& first = at(offset);
  if (first.has_detail && holds_scalar(offset, type.bytes)) {
    return reinterpreted(details_.at(offset), {first.kind, first.size, 1}, type);
  }
  Value value{.origin = first.origin};
  bool is_exact = true;
  for (unsigned i = 0; i < type.bytes; ++i) {
    const Byte& byte = at(offset + i);
    if (byte.content == Byte::Content::unset) return Value::unset();
    is_exact &= byte.content == Byte::Content::exact;
    value.scalar.bits |= std::uint64_t{byte.bits} << 8 * i;
  }
  if (type.kind == ir::Kind::pointer) is_exact &= value.scalar.bits == 0;
  return is_exact ? value : Value::any();
}

void Object::write(std::uint32_t offset, ir::Type type, const Value& value, std::uint32_t line) {
  const bool has_bits = value.is_exact() && type.kind != ir::Kind::pointer;
  const bool is_any = value.scalar.precision == Scalar::Precision::any && !value.is_nonzero;
  const bool has_detail = has_bits ? value.scalar.unrounded != 0 : !is_any;
  if (has_detail) set_detail(offset, value);
  for (std::uint8_t i = 0; i < type.bytes; ++i) {
    Byte& byte = at(offset + i);
    byte = {static_cast<std::uint8_t>(value.scalar.bits >> 8 * i),
            has_bits ? Byte::Content::exact : Byte::Content::inexact,
            type.kind,
            type.bytes,
            i,
            value.origin,
            byte.accessed_as,
            has_detail,
            line};
  }
}

void Object::copy(std::uint32_t offset, Object& source, std::uint32_t from, std::uint32_t count,
                  std::uint32_t line) {
  for (std::uint32_t i = 0; i < count; ++i) {
    Byte byte = source.at(from + i);
    if (byte.position > i || i - byte.position + byte.size > count) {  // Part of a scalar.
      byte = {.bits = byte.bits, .content = byte.content};
    } else if (byte.has_detail && byte.position == 0) {
      set_detail(offset + i, source.details_.at(from + i));
    }
    byte.line = line;
    byte.accessed_as = 0;
    at(offset + i) = byte;
  }
}

}  // namespace clstress::reference
