// A captured case must mean what the application's source and files meant.
#include "capture/includes.hpp"

#include <gmock/gmock.h>

#include "core/files.hpp"
#include "core/process.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/words.hpp"

namespace clstress::capture {
namespace {

using ::testing::HasSubstr;

class Includes : public ::testing::Test {
 protected:
  void add(const std::string& name, const std::string& text) const {
    write_file(home.path() / name, text, Durability::cached);
  }

  Inlined inlined(const std::string& source, const std::string& options = "") const {
    return inline_includes({.source = source, .options = options, .folder = home.path()});
  }

  static std::vector<std::string> preprocessed(const TestCase& test, const fs::path& folder) {
    write_file(folder / "main.cl", test.source, Durability::cached);
    const Completion clang = run_process(
        {.words = split_words("clang-19 -cl-no-stdinc -E -P -Werror main.cl " + test.options),
         .directory = folder},
        120);
    EXPECT_EQ(clang.exit_code, 0) << clang.output << test.source;
    return split_words(clang.output);
  }

  // Clang judges: the same tokens, from a folder that has none of the files.
  void expect_same_meaning(const std::string& source, const std::string& options = "") const {
    const ScratchFolder elsewhere;
    const Inlined result = inlined(source, options);
    EXPECT_FALSE(result.needs_files);
    EXPECT_THAT(result.test.options, ::testing::Not(HasSubstr("-I")));
    EXPECT_EQ(preprocessed(result.test, elsewhere.path()),
              preprocessed({source, options}, home.path()));
  }

  ScratchFolder home;
};

TEST_F(Includes, LeavesEveryOtherByteAlone) {
  const TestCase test{"\xef\xbb\xbf// caf\xe9\r\n#include \"absent.h\"\r\n",
                      " -D A=\"b c\"  -w -I"};
  EXPECT_EQ(inlined(test.source, test.options).test, test);
}

TEST_F(Includes, SearchesAsACompilerDoes) {
  add("first dir/a.h", "first_a\n#include \"b.h\"\n#include \"../up.cl\"");
  add("first dir/b.h",
      "\xef\xbb\xbf"
      "b_beside_a\r\n");
  add("second/a.h", "second_a\n");
  add("second/c.h", "c // no newline");
  add("b.h", "b_at_home\n");
  add("up.cl", "up VALUE\n");
  expect_same_meaning("#include <a.h>\n  #  include \"b.h\" /* two\nlines */\n#include<c.h>\nend",
                      "-I \"first dir\" -DVALUE=7 -Isecond");
}

TEST_F(Includes, IgnoresWhatOnlyLooksLikeADirective) {
  add("a.h", "a\n");
  add("b.h", "b */\n");
  expect_same_meaning(
      "/*\n#include \"b.h\"\n*/\n// \\\n#include \"b.h\"\n\"/*\"\n#include \"a.h\"\n",
      "-Wno-comment");
}

TEST_F(Includes, KeepsGuardsAndConditionalsForTheDriver) {
  add("guarded.h", "#ifndef G\n#define G\n#include \"once.h\"\nguarded\n#endif\n");
  add("once.h", "#pragma once\n#include \"guarded.h\"\nonce\n");
  add("repeated.h", "#ifndef R\n#define R\n#endif\nrepeated\n");
  const std::string source =
      "#ifdef EARLY\n#include \"guarded.h\"\n#else\nlate\n#endif\nmiddle\n#include \"once.h\"\n"
      "#include \"guarded.h\"\n#include \"repeated.h\"\n#include \"repeated.h\"\n"
      "#if 0\n#include <stdio.h>\n#endif\n";
  expect_same_meaning(source);
  expect_same_meaning(source, "-DEARLY");
}

TEST_F(Includes, CopiesAGuardedHeaderOnceHoweverManyPathsLeadToIt) {
  for (int i = 0; i < 40; ++i) {
    add(fmt::format("{}.h", i),
        fmt::format("#ifndef H{0}\n#define H{0}\n#include \"{1}.h\"\n#include \"{1}.h\"\n#endif\n",
                    i, i + 1));
  }
  add("40.h", "leaf\n");
  expect_same_meaning("#if 1\n#include \"0.h\"\n#endif\n");
}

TEST_F(Includes, FollowsANameThatMacrosGive) {
  add("inc/a.h", "#define NEXT STRING(FOLDER/b-2.cl)\na\n");
  add("inc/b-2.cl", "b\n");
  add("c.h", "c\n");
  expect_same_meaning(
      "#ifdef STATIC\n#include STRING(FOLDER/a.h) // one\n#else\n#include UNDEFINED\n#endif\n"
      "#include NEXT\n#undef NEXT\n#define NEXT \\\n \"c.h\"\n#include NEXT\nend\n",
      "-D STATIC -D FOLDER=inc -D QUOTE(x)=#x -DSTRING(x)=QUOTE(x)");
}

TEST_F(Includes, TellsWhereEachLineCameFrom) {
  add("a.h", "#pragma once\n#include \"b.h\"\nin_a\n");
  add("b.h", "\nin_b");
  const std::string source = inlined("// begin here\n#include \"a.h\"\nin_main\n").test.source;
  const auto origin = [&](const std::string& word) {
    const auto line = std::ranges::count(source.substr(0, source.find(word)), '\n') + 1;
    const SourceLine found = line_before_inlining(source, static_cast<unsigned>(line));
    return fmt::format("{}:{}", found.file, found.line);
  };
  EXPECT_EQ(origin("in_b"), "b.h:2");
  EXPECT_EQ(origin("in_a"), "a.h:3");
  EXPECT_EQ(origin("in_main"), ":3");
}

TEST_F(Includes, KeepsTheFoldersForANameThatDependsOnACondition) {
  add("inc/a.h", "named_by_macro\n");
  add("inc/b.h", "other\n");
  const Inlined result = inlined(
      "#ifndef B\n#define NAME \"a.h\"\n#else\n#define NAME \"b.h\"\n#endif\n#include NAME\n",
      "-I inc");
  EXPECT_TRUE(result.needs_files);
  const ScratchFolder elsewhere;
  EXPECT_THAT(preprocessed(result.test, elsewhere.path()),
              ::testing::ElementsAre("named_by_macro"));
}

TEST_F(Includes, StopsAtAFileThatIncludesItself) {
  add("a.h", "#include \"a.h\"\n#include \"a.h\"\n");
  EXPECT_TRUE(inlined("#include \"a.h\"\n").needs_files);
}

TEST_F(Includes, PrefersHeaderProgramsToFiles) {
  add("lib/a.h", "from_file\n");
  const Inlined result =
      inline_includes({.source = "#include <lib/a.h>\n",
                       .headers = {{"lib/a.h", "#include \"b.h\"\n"}, {"lib/b.h", "from_program"}},
                       .folder = home.path()});
  EXPECT_THAT(preprocessed(result.test, home.path()), ::testing::ElementsAre("from_program"));
}

}  // namespace
}  // namespace clstress::capture
