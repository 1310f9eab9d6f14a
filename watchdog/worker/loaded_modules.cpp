#include "watchdog/worker/loaded_modules.hpp"

#include <link.h>

#include <span>

#include "watchdog/file_stamp.hpp"

namespace clstress::worker {
namespace {

std::string build_id_in(const char* notes, const ElfW(Phdr) & segment) {
  const std::size_t unit = segment.p_align == 8 ? 8 : 4;
  const auto aligned = [unit](std::size_t offset) { return (offset + unit - 1) / unit * unit; };
  for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
    const auto* note = reinterpret_cast<const ElfW(Nhdr)*>(notes + at);
    const std::size_t contents = aligned(at + sizeof *note + note->n_namesz);
    if (note->n_type == NT_GNU_BUILD_ID) return {notes + contents, note->n_descsz};
    at = aligned(contents + note->n_descsz);
  }
  return {};
}

std::string module_id(const dl_phdr_info& module) {
  for (const ElfW(Phdr) & segment : std::span(module.dlpi_phdr, module.dlpi_phnum)) {
    if (segment.p_type != PT_NOTE) continue;
    const auto* notes = reinterpret_cast<const char*>(module.dlpi_addr + segment.p_vaddr);
    if (std::string id = build_id_in(notes, segment); !id.empty()) return id;
  }
  return file_stamp(module.dlpi_name);
}

}  // namespace

std::set<std::string> loaded_module_ids() {
  std::set<std::string> ids;
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t /*size*/, void* found) {
        static_cast<std::set<std::string>*>(found)->insert(module_id(*module));
        return 0;
      },
      &ids);
  return ids;
}

bool is_drm_shim_loaded() {
  const auto is_shim = [](dl_phdr_info* module, std::size_t /*size*/, void* /*unused*/) {
    return std::string_view(module->dlpi_name).ends_with("_drm_shim.so") ? 1 : 0;
  };
  return dl_iterate_phdr(is_shim, nullptr) != 0;
}

}  // namespace clstress::worker
