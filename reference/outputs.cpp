#include "reference/outputs.hpp"

#include <algorithm>

namespace clstress::reference {
namespace {

constexpr std::uint32_t largest_listed_whole = 16384, listed_start = 1024;

ir::Type type_of_field(ScalarKind kind, std::uint32_t bytes) {
  return {kind == ScalarKind::floating         ? ir::Kind::floating
          : kind == ScalarKind::signed_integer ? ir::Kind::signed_integer
                                               : ir::Kind::unsigned_integer,
          static_cast<std::uint8_t>(bytes), 1};
}

void list_buffer(Object& buffer, std::uint32_t index, Run& run, std::size_t most_values,
                 std::vector<ExpectedValue>& values) {
  const KernelArgument argument = buffer.host_data->element();
  std::map<std::uint32_t, ir::Type> fields;
  const std::uint32_t element = std::max(argument.bytes, 1U);
  for (const ScalarField& field : argument.fields) {
    if (field.bytes <= 8) fields[field.offset] = type_of_field(field.kind, field.bytes);
  }
  // A word has the type that was stored in it. If only bytes were, it has the declared type.
  const auto type_at = [&](std::uint32_t offset) -> ir::Type {
    const Byte& first = buffer.at(offset);
    if (first.size > 1 && buffer.holds_scalar(offset, first.size))
      return {first.kind, first.size, 1};
    const auto field = fields.find(offset % element);
    bool is_plain = field != fields.end() && field->second.bytes <= buffer.bytes - offset;
    for (unsigned i = 0; is_plain && i < field->second.bytes; ++i) {
      const Byte& byte = buffer.at(offset + i);
      is_plain = byte.size <= 1 && byte.content == Byte::Content::exact &&
                 (byte.line == 0) == (first.line == 0);
    }
    if (is_plain) return field->second;
    return first.line != 0 ? ir::Type{ir::Kind::unsigned_integer, 1, 1} : ir::Type{};
  };

  const std::uint32_t always = buffer.bytes <= largest_listed_whole ? buffer.bytes : listed_start;
  for (std::uint32_t offset = 0; offset < buffer.bytes && values.size() < most_values;) {
    if (offset >= always && !buffer.is_touched(offset)) {
      offset += Object::page_bytes - offset % Object::page_bytes;
      continue;
    }
    const ir::Type type = type_at(offset);
    const std::uint32_t line = buffer.at(offset).line;
    // What the launch leaves alone must not crowd out what it stores in a later buffer.
    const bool is_wanted = line != 0 || (!run.is_sampled && values.size() < most_values / 2);
    if (is_wanted && type.bytes != 0 && type.kind != ir::Kind::pointer) {
      Value value = buffer.read(offset, type);
      value.scalar.unrounded = 0;
      if (value.scalar.precision != Scalar::Precision::any) {
        values.push_back({index, offset, scalar_type(type), value.scalar, line});
        if (line != 0 && value.origin != 0) values.back().origin = value.origin - 1;
      } else {
        run.stores_open_value |= line != 0;
      }
    }
    offset += std::max<unsigned>(type.bytes, 1);
  }
}

}  // namespace

std::vector<ExpectedValue> list_outputs(Run& run, std::size_t most_values) {
  std::vector<ExpectedValue> values;
  for (std::uint32_t i = 0; i < run.arguments.size(); ++i) {
    Object* buffer = run.arguments[i];
    if (buffer == nullptr || buffer->space != ir::Space::global) continue;
    if (run.plan.arguments[i].same_as) continue;
    const KernelArgument& argument = buffer->host_data->argument;
    const bool is_image = argument.kind == ArgumentKind::image;
    if (is_image && argument.access == "read_only") continue;
    list_buffer(*buffer, i, run, most_values, values);
  }
  return values;
}

void CommonOutputs::add(std::vector<ExpectedValue> values, bool is_sample) {
  has_sample_ |= is_sample;
  if (!values_) {
    values_ = std::move(values);
    return;
  }
  const auto place = [](const ExpectedValue& value) {
    return std::pair(value.argument, value.offset);
  };
  const auto note_unmatched = [&](const ExpectedValue& value) {
    if (value.line != 0 && !has_sample_) varying_.emplace(value.argument, value.line);
  };
  std::vector<ExpectedValue> common;
  auto other = values.begin();
  for (const ExpectedValue& value : *values_) {
    for (; other != values.end() && place(*other) < place(value); ++other) note_unmatched(*other);
    if (other == values.end() || place(*other) != place(value)) {
      note_unmatched(value);
      continue;
    }
    if (other->type == value.type && other->value == value.value) {
      common.push_back(value);
    } else {
      varying_.emplace(value.argument, value.line);
      varying_.emplace(value.argument, other->line);
    }
    ++other;
  }
  std::for_each(other, values.end(), note_unmatched);
  values_ = std::move(common);
}

std::vector<ExpectedValue> CommonOutputs::take(bool is_complete) {
  std::vector<ExpectedValue> values = std::move(values_).value_or(std::vector<ExpectedValue>());
  if (is_complete) return values;
  std::erase_if(values, [&](const ExpectedValue& value) {
    const auto next = varying_.lower_bound({value.argument, value.line});
    return next != varying_.end() && next->first == value.argument &&
           (value.line == 0 || next->second == value.line);
  });
  return values;
}

}  // namespace clstress::reference
