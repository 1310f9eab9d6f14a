// Image functions. The specification fixes no precision for linear filtering, so that gives any
// value.
#include "reference/images.hpp"

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "reference/builtin_call.hpp"
#include "reference/texels.hpp"

namespace clstress::reference {
namespace {

enum SamplerBits : std::uint8_t {
  normalised_coordinates = 1,
  address_none = 0,
  address_clamp_to_edge = 2,
  address_clamp = 4,
  address_repeat = 6,
  address_mirrored_repeat = 8,
  address_mask = 14,
  filter_nearest = 0x10,
  filter_linear = 0x20,
};

// The index of the texel that a float coordinate lies in, after scaling; nothing if that is open.
std::optional<std::int64_t> texel_index(const Scalar& coordinate, double scale, bool rounds) {
  constexpr ir::Type float_type{ir::Kind::floating, 4, 1};
  const bool is_range = coordinate.precision == Scalar::Precision::range && !coordinate.may_be_nan;
  if (!coordinate.is_exact() && !is_range) return {};
  double low = real_of(coordinate.bits, float_type) * scale;
  double high = is_range ? real_of(coordinate.high, float_type) * scale : low;
  if (std::isnan(low) || std::max(-low, high) >= 0x1p15) return {};
  // Hardware computes addresses in fixed point, so near an edge it may take either texel.
  const bool is_on_grid = low == high && scale == 1 && low * 256 == std::floor(low * 256);
  low -= is_on_grid ? 0 : 0x1p-7;
  high += is_on_grid ? 0 : 0x1p-7;
  const double index = rounds ? std::nearbyint(low) : std::floor(low);
  if (index != (rounds ? std::nearbyint(high) : std::floor(high))) return {};
  return static_cast<std::int64_t>(index);
}

std::int64_t addressed(std::int64_t index, std::int64_t side, unsigned mode) {
  const std::int64_t wrapped = (index % (2 * side) + 2 * side) % (2 * side);
  switch (mode) {
    case address_clamp_to_edge: return std::clamp<std::int64_t>(index, 0, side - 1);
    case address_repeat: return wrapped % side;
    case address_mirrored_repeat: return wrapped < side ? wrapped : 2 * side - 1 - wrapped;
    default: return index;
  }
}

std::uint32_t offset_of(const ImageShape& shape, const Sizes& at) {
  return linear_index(shape.sides, at) * shape.texel.bytes * shape.texel.lanes;
}

void read_texel(const BuiltinCall& call, Object& image, const ImageShape& shape) {
  const bool has_sampler = call.count() == 3;
  if (call.count() > 3 || (has_sampler && call.type(1).kind != ir::Kind::unsigned_integer)) {
    call.refuse();
  }
  const auto sampler = static_cast<unsigned>(has_sampler ? call.number(1) : +filter_nearest);
  const unsigned mode = sampler & address_mask;
  const bool is_normalised = (sampler & normalised_coordinates) != 0;
  const ir::Type type = call.type(call.count() - 1);
  const Value* given = call.lanes(call.count() - 1);
  const bool is_float = type.kind == ir::Kind::floating;
  if (mode > address_mirrored_repeat || (mode >= address_repeat && !is_normalised) ||
      (!is_float && (sampler & (normalised_coordinates | filter_linear)) != 0)) {
    undefined("a sampler that does not suit its coordinates");
  }
  bool is_fixed = (sampler & ~(address_mask | normalised_coordinates)) == filter_nearest &&
                  call.instruction.type == colour_type(shape.layout);
  bool is_border = false;
  Sizes at{};
  for (unsigned i = 0; i < shape.dimensions + (shape.is_array ? 1 : 0); ++i) {
    const bool is_layer = i == shape.dimensions;
    const auto side = static_cast<std::int64_t>(shape.sides.at(i));
    std::optional<std::int64_t> index;
    if (is_float) {
      const double scale = is_normalised && !is_layer ? static_cast<double>(side) : 1;
      index = texel_index(given[i].scalar, scale, is_layer);
    } else if (given[i].is_exact()) {
      index = static_cast<std::int64_t>(number_in(given[i], type));
    }
    if (!index && mode == address_none) unknown("a texel that may lie outside the image");
    is_fixed &= index.has_value();
    // Layers are clamped, but CLK_ADDRESS_NONE can be read as a promise that none needs to be.
    const bool is_clamped = is_layer && has_sampler && mode != address_none;
    const std::int64_t texel =
        addressed(index.value_or(0), side, is_clamped ? +address_clamp_to_edge : mode);
    if (texel >= 0 && texel < side) {
      at.at(i) = texel;
    } else if (mode == address_clamp) {
      is_border = true;
    } else {
      undefined("a read outside the image " + image.description());
    }
  }
  if (!is_fixed || (is_border && shape.layout.order == ChannelOrder::depth)) {
    call.give(Value::any());
    return;
  }
  std::array<Value, 4> channels;  // The border's are all zero.
  if (!is_border) {
    const std::uint32_t offset = offset_of(shape, at);
    call.item.load(advanced(image.pointer(), offset), 0, shape.texel, 1, ir::may_alias,
                   channels.data());
    // Whether a write is seen depends on image fences, which are not modelled.
    if (image.at(offset).line != 0) channels.fill(Value::any());
  }
  const std::array<Value, 4> colour = colour_of(channels, shape.layout, call.run.executable.rules);
  std::copy_n(colour.begin(), call.instruction.type.lanes, call.result());
}

void write_texel(const BuiltinCall& call, Object& image, const ImageShape& shape) {
  if (call.count() != 3) call.refuse();
  Sizes at{};
  for (unsigned i = 0; i < shape.dimensions + (shape.is_array ? 1 : 0); ++i) {
    const WideInteger index = call.number(1, i);
    if (index < 0 || index >= shape.sides.at(i)) {
      undefined("a write outside the image " + image.description());
    }
    at.at(i) = static_cast<std::uint64_t>(index);
  }
  const std::uint32_t offset = offset_of(shape, at);
  // Barriers order images only with a flag of their own, so another work-item's access is refused.
  const AccessHistory& history = image.history_at(offset);
  const Accessor& self = call.item.accessor(image.space);
  const bool is_fixed = call.type(2) == colour_type(shape.layout);
  for (const Accesses& earlier : {history.reads, history.writes}) {
    if (self.scope_with(earlier) != Scope::item && self.follows(earlier)) {
      unknown("work-items that share a texel");
    }
  }
  std::array<Value, 4> channels;
  channels.fill(Value::any());
  if (is_fixed) channels = channels_of(call.lanes(2), shape.layout, call.run.executable.rules);
  call.item.store(advanced(image.pointer(), offset), 0, shape.texel, 1, ir::may_alias,
                  channels.data());
}

void query_image(const BuiltinCall& call, const ImageShape& shape) {
  const std::string_view name = std::string_view(call.name).substr(std::size("get_image_") - 1);
  if (name == "width" || name == "height" || name == "depth") {
    call.give_number(shape.sides.at(name == "width" ? 0 : name == "height" ? 1 : 2));
  } else if (name == "array_size") {
    call.give_number(shape.sides.at(shape.dimensions));
  } else if (name == "dim") {
    for (unsigned i = 0; i < call.instruction.type.lanes; ++i) {
      call.result()[i] = {{.bits = i < shape.dimensions ? shape.sides.at(i) : 0}};
    }
  } else if (name == "channel_order") {
    call.give_number(opencl_code(shape.layout.order));
  } else if (name == "channel_data_type") {
    call.give_number(opencl_code(shape.layout.type));
  } else {
    call.give(Value::any());
  }
}

}  // namespace

ImageShape::ImageShape(const ArgumentPlan& image)
    : dimensions(image.argument.type.starts_with("image3d")   ? 3
                 : image.argument.type.starts_with("image2d") ? 2
                                                              : 1),
      is_array(contains(image.argument.type, "array")),
      sides(image.image.size),
      layout(image.image),
      texel(stored_type(layout)) {
  if (contains(image.argument.type, "msaa")) unknown("a multi-sample image");
}

std::uint64_t sampler_bits(const Sampler& sampler) {
  return (sampler.normalized ? +normalised_coordinates : 0U) |
         static_cast<unsigned>(sampler.addressing) * address_clamp_to_edge |
         (sampler.linear ? filter_linear : filter_nearest);
}

void call_image_function(const BuiltinCall& call) {
  Object* image = call.value(0).object;
  if (image == nullptr || image->host_data == nullptr) call.refuse();
  const ImageShape shape(*image->host_data);
  call.run.budget.spend(20);
  if (call.name.starts_with("read_")) {
    read_texel(call, *image, shape);
  } else if (call.name.starts_with("write_")) {
    write_texel(call, *image, shape);
  } else {
    query_image(call, shape);
  }
}

}  // namespace clstress::reference
