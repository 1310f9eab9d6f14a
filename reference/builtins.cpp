// The built-in functions that ask about the launch, touch memory or wait.
#include <algorithm>
#include <cstring>

#include "reference/work_item.hpp"

namespace clstress::oracles {

std::optional<std::uint64_t> WorkItem::work_item_query(const std::string& name,
                                                       std::uint64_t dimension) const {
  if (name == "get_work_dim") return grid_.plan.global.size();
  const bool is_used = dimension < id_.size();
  const std::uint64_t id = is_used ? id_.at(dimension) : 0;
  const std::uint64_t global = is_used ? grid_.global.at(dimension) : 1;
  const std::uint64_t local = is_used ? grid_.local.at(dimension) : 1;
  if (name == "get_global_id") return id;
  if (name == "get_global_size") return global;
  if (name == "get_global_offset") return 0;
  if (grid_.plan.local.empty()) return std::nullopt;  // The driver chooses the groups.
  if (name == "get_local_id") return id % local;
  if (name == "get_local_size") return local;
  if (name == "get_group_id") return id / local;
  if (name == "get_num_groups") return global / local;
  return std::nullopt;
}

Value WorkItem::vector_access(const Node& call, const std::vector<Value>& arguments) {
  const bool is_load = arguments.size() == 2;
  const Type& vector = is_load ? *call.type : *call[0].converted;
  if (vector.kind != TypeKind::vector || call.name.find('_') != std::string::npos)
    unknown("a call of " + call.name);
  const Wide elements = Wide{arguments[arguments.size() - 2][0].bits} * vector.count;
  const Place place{advanced(arguments.back()[0], elements, *vector.element), vector.count};
  if (is_load) return load(place, vector);
  store(place, arguments[0]);
  return {};
}

Value WorkItem::image_access(const Node& call, const std::vector<Value>& arguments) const {
  const std::optional<std::size_t> origin = arguments[0].at(0).origin;
  const ArgumentPlan& image = grid_.plan.arguments.at(origin.value());
  if (call.name == "get_image_width") return {{.bits = image_side, .origin = origin}};
  const Value& coordinates = arguments.back();
  const bool is_plain = image.argument.type == "image2d_t" || image.argument.type == "image3d_t";
  // With one texel for a pattern, it does not matter where inside the image it is read.
  constexpr std::size_t texel_bytes = 16;
  if (!is_plain || image.argument.access != "read_only" ||
      image.argument.channel != ScalarKind::unsigned_integer ||
      image.pattern.size() != texel_bytes) {
    unknown("an image that is not all of one colour");
  }
  lane_of(*call.children.back()->converted);
  const bool is_inside = coordinates[0].bits < image_side && coordinates[1].bits < image_side &&
                         (coordinates.size() == 2 || coordinates[2].bits < image_layers);
  Value texel(4, {.origin = origin});
  for (std::size_t i = 0; i < texel.size(); ++i)
    std::memcpy(&texel[i].bits, &image.pattern[4 * i], 4);
  if (is_inside) return texel;

  if (arguments.size() == 2) undefined("an image read out of bounds");
  const std::optional<std::size_t> sampler = arguments[1].at(0).origin;
  const bool clamps_to_border = !grid_.plan.arguments.at(sampler.value()).pattern.empty();
  for (Cell& channel : texel)
    channel = {.bits = clamps_to_border ? 0 : channel.bits, .origin = sampler};
  return texel;
}

void WorkItem::barrier(const Node& call, std::uint64_t flags) {
  constexpr std::uint64_t local_fence = 1;
  constexpr std::uint64_t global_fence = 2;
  if (grid_.plan.local.empty()) unknown("a barrier in groups whose size the driver chooses");
  // Flags that are computed may be other bits on another driver.
  const Node& written = call[0];
  if (flags == 0 || flags > 3 || !written.editable ||
      !grid_.program.text(written).starts_with("CLK_")) {
    unknown("a barrier with unusual flags");
  }
  accesses_.push_back({nullptr, true});
  meet_(path_through(path_through(path_, &call - grid_.program.nodes.data()), flags));
  if ((flags & local_fence) != 0) ++local_time_.barriers;
  if ((flags & global_fence) != 0) ++global_time_.barriers;
}

Value WorkItem::builtin(const Node& call, const std::vector<Value>& arguments) {
  const std::string& name = call.name;
  if (name == "barrier") barrier(call, arguments[0][0].bits);
  if (name == "barrier" || name.ends_with("mem_fence")) return {};
  if (name == "get_image_width" || name == "read_imageui") return image_access(call, arguments);
  if (name.starts_with("vload") || name.starts_with("vstore"))
    return vector_access(call, arguments);
  if (name.starts_with("get_")) {
    if (const auto answer = work_item_query(name, arguments.empty() ? 0 : arguments[0][0].bits))
      return {{*answer}};
  } else if (std::optional<Value> result = integer_builtin(call, arguments)) {
    return std::move(*result);
  }
  unknown("a call of " + name);
}

}  // namespace clstress::oracles
