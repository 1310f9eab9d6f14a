#include "watchdog/breakpoints/driver_code.hpp"

#include <algorithm>

#include "core/files.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "watchdog/breakpoints/basic_blocks.hpp"

namespace clstress {
namespace {

constexpr Site offset_mask = 0xFFFF'FFFF;

// Paths through these depend on sizes and timing more than on the case, and some keep data in their
// code.
bool is_runtime_library(const std::string& path) {
  constexpr std::string_view names =
      "clstress- libOpenCL. ld- libc. libm. libmvec. libdl. librt. libpthread libstdc++ libc++ "
      "libgcc_s libunwind libffi libjemalloc libtcmalloc libtbb libhwloc libomp libiomp libgomp "
      "libsvml libocl_svml libimf libirng libintlc libz. libzstd liblzma libcrypto libgcrypt "
      "libturbojpeg libz3 libicu libxml2";
  const std::string file = fs::path(path).filename();
  return std::ranges::any_of(split(names, ' '), [&](auto name) { return file.starts_with(name); });
}

// The PLT starts with `push [rip + n]`. With lazy binding, what runs there depends on earlier
// calls.
bool is_import_table(std::span<const std::uint8_t> code) {
  return code.size() >= 2 && code[0] == 0xFF && code[1] == 0x35;
}

}  // namespace

const CodeModule* DriverCode::module_in(const MappedFile& file) {
  const auto [known, is_new] = files_.try_emplace(file.key);
  if (is_new && !is_runtime_library(file.path)) known->second = load(file.path);
  return known->second;
}

const CodeModule* DriverCode::load(const std::string& path) {
  ElfImage file(path);
  const std::size_t count = file.function_count();
  if (count == 0 || file.has_text_relocations()) return nullptr;
  const CodeRange code{file.function_start(0), file.function_range(count - 1).end};
  if (code.end > offset_mask) return nullptr;
  const Site first_site = hash_of(file.identity()) & ~offset_mask;
  if (const CodeModule* copy = module_of(first_site)) {
    return copy->image.identity() == file.identity() ? copy : nullptr;
  }

  CodeModule& module =
      modules_.emplace(first_site, CodeModule{std::move(file), first_site, code}).first->second;
  module.decoded.resize(count);
  for (std::size_t function = 0; function < count; ++function) {
    const CodeRange range = module.image.function_range(function);
    const auto bytes = module.image.bytes(range);
    if (bytes.empty() || bytes.front() == int3 || is_import_table(bytes)) continue;
    sites_.insert(first_site + range.begin);
    if (reached_.contains(first_site + range.begin)) decode(module, function);
  }
  log::debug("coverage: {} functions in {}", count, fs::path(path).filename().string());
  return &module;
}

CodePatch DriverCode::reach(Site site) {
  reached_.insert(site);
  if (!is_site(site)) return {};
  CodeModule& module = *module_of(site);
  const std::uint64_t offset = site & offset_mask;
  const std::optional<std::size_t> function = module.image.function_before(offset);
  if (function && !module.decoded[*function]) return {&module, decode(module, *function)};
  return {&module, {offset, offset + 1}};
}

std::vector<CodePatch> DriverCode::set_reached(const SiteSet& reached) {
  std::vector<CodePatch> patches;
  if (reached.same_as(reached_)) return patches;
  const auto add = [&](const CodePatch& patch) {
    // One write costs about as much as copying a page.
    constexpr std::uint64_t near = 4096;
    if (patch.module == nullptr) return;
    CodePatch* last = patches.empty() ? nullptr : &patches.back();
    if (last != nullptr && last->module == patch.module && last->range.begin <= patch.range.begin &&
        patch.range.begin < last->range.end + near) {
      last->range.end = std::max(last->range.end, patch.range.end);
    } else {
      patches.push_back(patch);
    }
  };
  for (const Site site : reached_.without(reached)) {
    reached_.erase(site);
    if (is_site(site)) add({module_of(site), {site & offset_mask, (site & offset_mask) + 1}});
  }
  for (const Site site : reached.without(reached_)) add(reach(site));
  return patches;
}

void DriverCode::render(const CodePatch& patch, std::vector<std::uint8_t>& bytes) const {
  const auto original = patch.module->image.bytes(patch.range);
  bytes.assign(original.begin(), original.end());
  if (!enabled_) return;
  const Site first = patch.module->first_site + patch.range.begin;
  for (const Site site : sites_.without(reached_, first, first + bytes.size())) {
    bytes[site - first] = int3;
  }
}

CodeRange DriverCode::decode(CodeModule& module, std::size_t function) {
  module.decoded[function] = true;
  const CodeRange range = module.image.function_range(function);
  for (const std::size_t start : block_starts(module.image.bytes(range))) {
    sites_.insert(module.first_site + range.begin + start);
  }
  return range;
}

CodeModule* DriverCode::module_of(Site site) {
  const auto found = modules_.find(site & ~offset_mask);
  return found != modules_.end() ? &found->second : nullptr;
}

}  // namespace clstress
