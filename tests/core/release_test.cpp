#include "core/release.hpp"

#include <gmock/gmock.h>

#include "core/words.hpp"

namespace clstress::testing {
namespace {

TEST(Release, OfMesaNamesItsBackEndAndChip) {
  for (const auto& [device, back_end] : std::vector<std::pair<std::string, std::string>>{
           {"llvmpipe (LLVM 22.1.8, 256 bits)", "llvmpipe"},
           {"AMD Radeon RX 9070 XT (radeonsi, gfx1201, ACO, DRM 3.54, 6.1)", "radeonsi gfx1201"},
           {"AMD Radeon RX 6800 (navi21, LLVM 15.0.6, DRM 3.49, 6.1)", "radeonsi navi21"},
           {"AMD CEDAR (DRM 2.50.0 / 6.1, LLVM 15.0.6)", "r600 cedar"},
           {"FD740", "freedreno a740"},
           {"Apple M1 (G13G B1)", "asahi g13g"},
           {"Mesa Intel(R) UHD Graphics 620 (KBL GT2)", "iris kbl"},
           {"zink Vulkan 1.4(AMD Radeon RX 7900 XTX (RADV NAVI31) (MESA_RADV))",
            "zink-radv navi31"},
           {"Something New (v2)", "Something New"}}) {
    const Target target{.platform = "rusticl", .device = device, .driver_version = "26.2.6-1"};
    EXPECT_EQ(release_text(release_of(target)), "Mesa 26.2.6 (Rusticl, " + back_end + ")");
  }
}

TEST(Release, OfAnOfflineCompilerComesFromItsCommand) {
  const auto text = [](const std::string& line, const std::string& version) {
    const std::vector<std::string> command = split_words(line);
    return release_text(release_of({.platform = command.front(),
                                    .version = version,
                                    .kind = TargetKind::offline,
                                    .command = command}));
  };
  EXPECT_EQ(text("clang -target amdgcn-amd-amdhsa -mcpu=gfx942 -mllvm -global-isel {}",
                 "Debian clang version 23.1.4 (2)"),
            "LLVM 23.1.4 (amdgcn gfx942 GlobalISel)");
  EXPECT_EQ(text("ocloc-26.27.1 compile -file {} -device bmg", "26.27.039122"),
            "Intel ocloc 26.27.039122 (bmg)");
  EXPECT_EQ(text("mycc {}", ""), "mycc");
}

}  // namespace
}  // namespace clstress::testing
