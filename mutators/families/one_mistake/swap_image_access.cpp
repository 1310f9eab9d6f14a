// Declares an image that is read as write_only, or one that is written as read_only.
//
// before: kernel void k(write_only image2d_t im) { write_imagef(im, (int2)(0), (float4)(1)); }
// after:  kernel void k(read_only image2d_t im) { write_imagef(im, (int2)(0), (float4)(1)); }
#include "mutators/mutation.hpp"

namespace clstress::one_mistake {
namespace {

bool is_read_or_written(const Node* use) {
  const Node& call = *use->parent;
  return call.kind == Kind::call &&
         (call.name.starts_with("read_image") || call.name.starts_with("write_image"));
}

}  // namespace

bool swap_image_access(Mutation& m) {
  const Node* image = m.pick(Kind::parameter, [](const Node& node) {
    return node.type->kind == TypeKind::image && node.type->access != "read_write" &&
           std::ranges::any_of(node.uses, is_read_or_written);
  });
  if (image == nullptr) return false;
  Type swapped = *image->type;
  // An image with no qualifier is read_only.
  swapped.access = swapped.access == "read_only" ? "write_only" : m.one_of({"read_only", ""});
  m.replace(*image, declare(swapped, image->name));
  return true;
}

}  // namespace clstress::one_mistake
