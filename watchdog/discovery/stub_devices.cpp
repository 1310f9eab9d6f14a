#include "watchdog/discovery/stub_devices.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/files.hpp"
#include "core/text.hpp"
#include "watchdog/discovery/probe.hpp"

namespace clstress {
namespace {

struct Shim {
  const char* name;           // As in libNAME_noop_drm_shim.so.
  const char* source_folder;  // Under src/, in Mesa's build tree.
  const char* gpu_variable;
};

constexpr Shim amdgpu_shim{"amdgpu", "amd", "AMDGPU_GPU_ID"};
constexpr Shim freedreno_shim{"freedreno", "freedreno", "FD_GPU_ID"};
constexpr Shim asahi_shim{"asahi", "asahi", nullptr};
constexpr Shim nouveau_shim{"nouveau", "nouveau", "NOUVEAU_CHIPSET"};

struct StubGpu {
  const char* name;
  const char* device;  // In the form that Mesa gives, which names the back end and the chip.
  const Shim* shim;
  const char* id;
  const char* vulkan_driver = nullptr;  // For Zink.
};

// Each back end's newest generation comes first, as its default.
constexpr std::array<StubGpu, 12> stub_gpus{{
    {"radeonsi-gfx1201", "AMD RDNA 4 (radeonsi, gfx1201)", &amdgpu_shim, "gfx1201"},
    {"radeonsi-navi31", "AMD RDNA 3 (radeonsi, navi31)", &amdgpu_shim, "navi31"},
    {"radeonsi-navi21", "AMD RDNA 2 (radeonsi, navi21)", &amdgpu_shim, "navi21"},
    {"radeonsi-vega10", "AMD GCN 5 (radeonsi, vega10)", &amdgpu_shim, "vega10"},
    {"radeonsi-polaris10", "AMD GCN 4 (radeonsi, polaris10)", &amdgpu_shim, "polaris10"},
    {"freedreno-a740", "Adreno 740", &freedreno_shim, "740"},
    {"freedreno-a660", "Adreno 660", &freedreno_shim, "660"},
    {"asahi", "Apple M1 (G13G)", &asahi_shim, ""},
    {"zink-radv-gfx1201", "zink on AMD RDNA 4 (RADV GFX1201)", &amdgpu_shim, "gfx1201", "radeon"},
    {"zink-radv-navi31", "zink on AMD RDNA 3 (RADV NAVI31)", &amdgpu_shim, "navi31", "radeon"},
    {"zink-nvk-ga102", "zink on NVIDIA Ampere (NVK GA102)", &nouveau_shim, "172", "nouveau"},
    {"zink-nvk-tu102", "zink on NVIDIA Turing (NVK TU102)", &nouveau_shim, "162", "nouveau"},
}};

std::string variable_of(const std::map<std::string, std::string>& environment, const char* name) {
  if (const auto own = environment.find(name); own != environment.end()) return own->second;
  const char* inherited = std::getenv(name);
  return inherited != nullptr ? inherited : "";
}

std::optional<fs::path> first_existing(const std::vector<fs::path>& paths) {
  std::error_code ignored;
  const auto found =
      std::ranges::find_if(paths, [&](const fs::path& path) { return fs::exists(path, ignored); });
  return found != paths.end() ? std::optional(found->lexically_normal()) : std::nullopt;
}

// An .icd file may name a library without its folder.
std::optional<fs::path> library_file(const std::string& library, const TargetRequest& request) {
  const std::string folders =
      variable_of(request.environment, "LD_LIBRARY_PATH") +
      ":/usr/lib/x86_64-linux-gnu:/usr/lib/aarch64-linux-gnu:/usr/lib64:/usr/lib";
  std::vector<fs::path> paths;
  for (const std::string_view folder : split(folders, ':')) {
    if (!folder.empty()) paths.push_back(fs::path(folder) / library);
  }
  return first_existing(paths);
}

std::optional<fs::path> shim_file(const fs::path& folder, const Shim& shim) {
  const std::string file = fmt::format("lib{}_noop_drm_shim.so", shim.name);
  return first_existing(
      {folder / file, folder / "../../.." / shim.source_folder / "drm-shim" / file});
}

std::optional<fs::path> vulkan_manifest(const fs::path& folder, const std::string& driver) {
  std::vector<fs::path> paths;
  for (const char* share : {"../share", "../../share"}) {
    for (const char* suffix : {"_icd.json", "_icd.x86_64.json", "_icd.aarch64.json"}) {
      paths.push_back(folder / share / "vulkan/icd.d" / (driver + suffix));
    }
  }
  return first_existing(paths);
}

void preload(Target& stub, const std::string& shim) {
  const std::string others = variable_of(stub.environment, "LD_PRELOAD");
  const std::string libraries =
      others.empty() || contains(others, "drm_shim") ? shim : others + ":" + shim;
  if (stub.wrapper.empty()) {
    stub.environment["LD_PRELOAD"] = libraries;
  } else {
    // A wrapper that enters another root cannot itself load a library of that root.
    stub.wrapper.insert(stub.wrapper.end(), {"env", "LD_PRELOAD=" + libraries});
  }
}

}  // namespace

std::vector<Target> stub_devices(const Driver& driver, const TargetRequest& request) {
  if (!fs::path(driver.library).filename().string().starts_with("libRusticlOpenCL")) return {};
  const std::optional<fs::path> library = library_file(driver.library, request);
  if (!library) return {};
  std::vector<Target> stubs;
  for (const StubGpu& gpu : stub_gpus) {
    const std::optional<fs::path> shim = shim_file(library->parent_path(), *gpu.shim);
    if (!shim) continue;
    Target stub{.name = std::string("rusticl-") + gpu.name,
                .platform = "rusticl",
                .device = gpu.device,
                .kind = TargetKind::gpu,
                .library = *library,
                .environment = request.environment,
                .wrapper = request.wrapper,
                .compile_only = true};
    if (gpu.vulkan_driver != nullptr) {
      const auto manifest = vulkan_manifest(library->parent_path(), gpu.vulkan_driver);
      if (!manifest) continue;
      stub.environment["VK_DRIVER_FILES"] = *manifest;
    }
    const std::string_view name = gpu.name;
    stub.environment["RUSTICL_ENABLE"] = name.substr(0, name.find('-'));
    if (gpu.shim->gpu_variable != nullptr) stub.environment[gpu.shim->gpu_variable] = gpu.id;
    preload(stub, *shim);
    stubs.push_back(std::move(stub));
  }
  return stubs;
}

Target described_stub(const Target& stub) {
  const Probe probe = probe_driver({stub.library, stub.library},
                                   {.environment = stub.environment, .wrapper = stub.wrapper});
  const auto device = std::ranges::find_if(probe.devices, &Target::compile_only);
  if (device == probe.devices.end()) {
    throw NoDevice(fmt::format(
        "{} does not start: {}", stub.name,
        probe.problem.empty() ? "this build of Mesa does not support that GPU" : probe.problem));
  }
  Target described = *device;
  described.name = stub.name;
  return described;
}

}  // namespace clstress
