#include "core/overwrite.hpp"

#include <gmock/gmock.h>

#include "core/case_file.hpp"
#include "core/scratch.hpp"

namespace clstress {
namespace {

TEST(Overwrite, RefusesEveryFileOfACaseUnderAnyName) {
  const ScratchFolder scratch;
  const fs::path& folder = scratch.path();
  write_file(folder / "k.cl", "#include \"my first.h\"\n#include NAMED\n");
  write_file(folder / "my first.h", "#if 0\n# include <sub/second.h>\n#endif\n");
  write_file(folder / "inc/sub/second.h", "#include \"third.h\"\r\n#include \"second.h\"\r\n");
  for (const char* name : {"inc/sub/third.h", "named.h", "in.bin", "unrelated.h"}) {
    write_file(folder / name, " ");
  }
  write_file(folder / "k.case.json", R"({"launch": {"arguments": {"in": {"file": "in.bin"}}}})");
  fs::create_symlink("k.cl", folder / "soft.cl");
  fs::create_hard_link(folder / "in.bin", folder / "hard.cl");
  fs::create_symlink("k.case.json", folder / "other.case.json");
  TestCase test = read_case(folder / "k.cl");
  test.options = "-DNAMED=<named.h> -I " + (folder / "inc").string();

  for (const char* name : {"k.cl", "new/../k.cl", "k.case.json", "k.txt", "in.bin", "soft.cl",
                           "hard.cl", "other.cl", "my first.h", "inc/sub/third.h", "named.h"}) {
    EXPECT_THROW(refuse_to_overwrite_case(folder / name, folder / "k.cl", test), Error) << name;
  }
  for (const char* name : {"out.cl", "unrelated.h", "new/k.cl"}) {
    EXPECT_NO_THROW(refuse_to_overwrite_case(folder / name, folder / "k.cl", test)) << name;
  }
}

TEST(Overwrite, RefusesToGiveTheInputASideFile) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "k.cl", "");
  EXPECT_THROW(refuse_to_overwrite_case(scratch.path() / "k.c", scratch.path() / "k.cl", {}),
               Error);
}

}  // namespace
}  // namespace clstress
