#include "core/usable_memory.hpp"

#include <gtest/gtest.h>

#include "core/files.hpp"
#include "core/scratch.hpp"

namespace clstress::testing {
namespace {

class UsableMemory : public ::testing::Test {
 protected:
  void put(const std::string& name, const std::string& text) const {
    write_file(root.path() / name, text + "\n", Durability::cached);
  }

  ScratchFolder root;
};

TEST_F(UsableMemory, IsTheLeastLimitOfTheV2CgroupAndThoseAboveIt) {
  const std::uint64_t machine = usable_memory(root.path());
  EXPECT_GE(machine, usable_memory());
  put("proc/self/cgroup", "0::/jobs/job 7/step");
  put("proc/self/mountinfo", "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw");
  put("sys/fs/cgroup/jobs/job 7/step/memory.max", "max");
  put("sys/fs/cgroup/jobs/other/memory.max", "1000");
  EXPECT_EQ(usable_memory(root.path()), machine);
  put("sys/fs/cgroup/jobs/job 7/memory.max", "9000");
  put("sys/fs/cgroup/jobs/memory.max", "8000");
  EXPECT_EQ(usable_memory(root.path()), 8000U);
  put("sys/fs/cgroup/jobs/job 7/step/memory.high", "7000");
  EXPECT_EQ(usable_memory(root.path()), 7000U);
}

TEST_F(UsableMemory, FindsTheV1CgroupOfAContainerThatMountsOnlyItsOwn) {
  put("proc/self/cgroup", "5:cpu:/elsewhere\n4:blkio,memory:/docker/abc/inner\n0::/");
  put("proc/self/mountinfo",
      "39 36 0:35 / /sys/fs/cgroup/cpu rw - cgroup cgroup rw,cpu\n"
      "40 36 0:36 /docker/abc /sys/fs/cgroup/memory rw - cgroup cgroup rw,blkio,memory");
  put("sys/fs/cgroup/memory/memory.limit_in_bytes", "6000");
  put("sys/fs/cgroup/memory/inner/memory.limit_in_bytes", "9223372036854771712");
  EXPECT_EQ(usable_memory(root.path()), 6000U);
  put("sys/fs/cgroup/memory/inner/memory.limit_in_bytes", "5000");
  EXPECT_EQ(usable_memory(root.path()), 5000U);
}

}  // namespace
}  // namespace clstress::testing
