// Reads, writes and queries of images. Each probe has an image of its own.
#include <algorithm>

#include "core/launch_plan.hpp"
#include "core/text.hpp"
#include "generators/source_text.hpp"
#include "generators/sweep/probe_kinds.hpp"

namespace clstress::generators {
namespace {

struct ImageAxis {
  int size = 1;
  bool is_layer = false;  // Never normalised.
};

std::vector<ImageAxis> axes_of(const std::string& type) {
  std::vector<ImageAxis> axes(contains(type, "image1d") ? 1 : 2, {image_side});
  if (contains(type, "array") || contains(type, "3d"))
    axes.push_back({image_layers, contains(type, "array")});
  return axes;
}

// Declares a sampler that takes the nearest texel, since the specification gives linear filtering
// no precision. Floats are at the centres of texels.
std::string sampled_arguments(ProbeWriter& writer, const std::vector<ImageAxis>& axes) {
  const Numeric type = writer.operation.operands[0];
  const bool is_normalised = type.is_float() && writer.random.chance(0.6);
  const std::string mode =
      is_normalised ? writer.random.pick({"CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"})
                    : writer.random.pick({"CLAMP_TO_EDGE", "CLAMP", "NONE"});
  const std::string name = lower_case((is_normalised ? "normalised_" : "address_") + mode);
  writer.probe.declaration = fill(
      "__constant sampler_t $0 = CLK_NORMALIZED_COORDS_$1 | CLK_ADDRESS_$2 | CLK_FILTER_NEAREST;",
      {name, is_normalised ? "TRUE" : "FALSE", mode});
  std::vector<long double> coordinates;
  for (unsigned i = 0; i < writer.items * type.width; ++i) {
    const ImageAxis axis = i % type.width < axes.size() ? axes[i % type.width] : ImageAxis{0, true};
    const int margin = mode == "NONE" || axis.size == 0 ? 0 : axis.size / 4;
    long double value = writer.random.between(-margin, std::max(0, axis.size - 1) + margin);
    if (type.is_float() && !axis.is_layer) value = (value + 0.5L) / (is_normalised ? axis.size : 1);
    coordinates.push_back(value);
  }
  return name + ", " + writer.load(type, coordinates, "id");
}

// Inside the image, and different for each of the first 16 work-items.
std::string texel_coordinates(ProbeWriter& writer, const std::vector<ImageAxis>& axes) {
  const Numeric type = writer.operation.operands[0];
  std::vector<long double> coordinates;
  for (unsigned item = 0; item < writer.items; ++item) {
    coordinates.push_back(static_cast<long double>(item * 7 % image_side));
    for (unsigned lane = 1; lane < type.width; ++lane)
      coordinates.push_back(lane < axes.size() ? writer.random.between(0, axes[lane].size - 1) : 0);
  }
  return writer.load(type, coordinates, "id");
}

std::string image_probe(ProbeWriter& writer) {
  const Operation& operation = writer.operation;
  const std::string& type = operation.overload.parameters[0];
  const std::vector<ImageAxis> axes = axes_of(type);
  writer.probe.image = {type, {}};
  if (operation.operands.empty())
    return fill("$0[id] = $1(@i);", {writer.add_output(operation.result), operation.name});
  if (operation.name.starts_with("write_")) {
    const Numeric colour = operation.operands[1];
    return fill("if (id < 16) $0(@i, $1, $2);",
                {operation.name, texel_coordinates(writer, axes),
                 writer.load(colour, writer.edge_values(colour, 16), "id")});
  }
  // The values repeat, and their number is a prime, so that rows and layers differ.
  writer.probe.image->values = writer.edge_values(operation.result.scalar(), 61);
  const bool has_sampler = operation.overload.parameters.size() == 3;
  return fill("$0[id] = $1(@i, $2);",
              {writer.add_output(operation.result), operation.name,
               has_sampler ? sampled_arguments(writer, axes) : texel_coordinates(writer, axes)});
}

}  // namespace

// A launch makes only images with 32-bit channels, one level and one sample.
bool can_probe_image(const Operation& operation) {
  const std::string& type = operation.overload.parameters[0];
  const std::size_t numbers = operation.name.starts_with("write_") ? 2 : 1;
  return !contains(type, "msaa") && !contains(type, "depth") &&
         !operation.name.ends_with("imageh") && !contains(operation.name, "_num_") &&
         operation.operands.size() <= numbers;
}

// Eight is the fewest images that a kernel must be able to write. PoCL 7 declares the image
// functions only under its newest version.
const ProbeKind image_probes{"image", image_probe, 8, two_groups, false, true};

}  // namespace clstress::generators
