#include "language/kernel_cutter.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"

namespace clstress {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;
using ::testing::ThrowsMessage;

constexpr const char* two_kernels = R"(#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define SCALE \
  (2 * BASE)
#define BASE 3
#define OTHER 4
#define EMPTY
typedef struct { enum { low, high } level; } unit;
constant int table[] = {1, 2};
int twice(int x);
EMPTY int only_for_blur(int x) { return x * OTHER + table[x]; }
int on_other_devices(int x) { return x; }
kernel void blur(global int *out, int radius) {
#if OTHER > 1
#pragma unroll
  for (int i = 0; i < 2; ++i) out[i] = only_for_blur(radius) + undeclared;
#endif
};
// It's a comment.
kernel void sharpen(global int *out) {
  int blur = high;
#ifdef SOME_VENDOR
  blur = on_other_devices(blur);
#endif
  out[0] = twice(blur) * SCALE;
}
int twice(int x) { return 2 * x; }
)";

TEST(KernelCutter, KeepsWhatAKernelNeedsOnItsOwnLines) {
  Parser parser(full_dialect());
  for (const std::string& source :
       {std::string(two_kernels), "\xef\xbb\xbf" + replace_all(two_kernels, "\n", "\r\n")}) {
    TestCase whole{.source = source};
    for (const char* key : {"out", "radius", "blur.out", "sharpen.out", "typo"}) {
      whole.launch.arguments[key] = {};
    }
    const KernelCutter cutter(whole, parser);
    EXPECT_THAT(cutter.kernels(), ElementsAre("blur", "sharpen"));

    const TestCase cut = cutter.cut({"sharpen"});
    EXPECT_TRUE(parser.check(cut).conforms()) << cut.source;
    for (const char* gone : {"OTHER", "EMPTY", "table", "void blur", "unroll", "comment"}) {
      EXPECT_THAT(cut.source, Not(HasSubstr(gone)));
    }
    for (const char* kept : {"cl_khr_fp64", "#ifdef SOME_VENDOR", "int on_other_devices"}) {
      EXPECT_THAT(cut.source, HasSubstr(kept));
    }
    EXPECT_THAT(split(cut.source, '\n').at(23), HasSubstr("out[0] = twice"));
    EXPECT_THAT(cut.launch.arguments, ElementsAre(Key("out"), Key("sharpen.out"), Key("typo")));
    EXPECT_EQ(parser.check(cutter.cut({"blur"})).most_severe(Severity::error)->line, 15);
    EXPECT_THAT([&] { cutter.cut({"sharpn"}); },
                ThrowsMessage<Error>(HasSubstr("no kernel 'sharpn'; did you mean 'sharpen'?")));
  }
}

TEST(KernelCutter, CutsIncludedFilesAndKernelsThatMacrosWrite) {
  const ScratchFolder folder;
  write_file(folder.path() / "lib.h", R"(#pragma once
int unused(int x) { return x; }
#define STEP_int 1
int broken(int x) { return missing; }
kernel void in_header(global int *out) { *out = broken(1); }
#define PAIR(T) kernel void add_##T(global T *p) { *p += STEP_##T; } kernel void sub_##T(global T *p) { --*p; }
#define ONE(T) kernel void set_##T(global T *p) { *p = STEP_##T; }
)");
  Parser parser(full_dialect());
  const KernelCutter cutter({.source = R"(#define NAME "lib.h"
#include NAME
#include "lib.h"
PAIR(int)
ONE(int);
kernel void calls(global int *out) { set_int(out); *out = absent; }
)"},
                            parser, folder.path());
  EXPECT_THAT(cutter.kernels(), ElementsAre("in_header", "add_int", "sub_int", "set_int", "calls"));
  for (const std::string name : {"add_int", "sub_int", "set_int"}) {
    const TestCase cut = cutter.cut({name});
    const auto program = parser.parse(cut);
    EXPECT_TRUE(program->diagnosis.valid()) << cut.source;
    ASSERT_EQ(program->kernels.size(), 1) << cut.source;
    EXPECT_EQ(program->kernels[0].name, name);
    EXPECT_THAT(cut.source, Not(HasSubstr("unused")));
  }
  const auto error_in = [&](const char* name) {
    return parser.check(cutter.cut({name})).most_severe(Severity::error)->located();
  };
  EXPECT_EQ(error_in("in_header"), "lib.h:4: use of undeclared identifier 'missing'");
  EXPECT_EQ(error_in("calls"), "line 6: use of undeclared identifier 'absent'");
}

TEST(KernelCutter, CutsCxx) {
  Parser parser(full_dialect());
  const KernelCutter cutter({.source = R"(namespace lib {
template <class T = int> struct Box { T v; Box(T x); T get() const; };
template <class T> Box<T>::Box(T x) : v{x} {}
template <class T> T Box<T>::get() const { return v; }
struct Unused { int f(); };
int Unused::f() { return 1; }
}
using namespace lib;
kernel void a(global int *out) { *out = Box<>(1).get(); }
kernel void b(global int *out) { *out = Unused().f(); }
)",
                             .options = "-cl-std=CLC++"},
                            parser);
  const TestCase cut = cutter.cut({"a"});
  EXPECT_TRUE(parser.check(cut).compiles()) << cut.source;
  EXPECT_THAT(cut.source, HasSubstr("v{x} {}"));
  EXPECT_THAT(cut.source, HasSubstr("return v;"));
  EXPECT_THAT(cut.source, Not(HasSubstr("Unused")));

  const KernelCutter implied({.source = R"(struct Span { global int *p; };
global int *begin(Span s) { return s.p; }
global int *end(Span s) { return s.p + 2; }
namespace std {
template <size_t I, class T> struct tuple_element { using type = int; };
template <class T> struct tuple_size { enum { value = 2 }; };
}
template <size_t I> int get(Span s) { return s.p[I]; }
kernel void loops(global int *out) { for (int x : Span{out}) out[2] += x; }
kernel void binds(global int *out) { auto [x, y] = Span{out}; out[2] = x + y; }
)",
                              .options = "-cl-std=CLC++"},
                             parser);
  for (const char* name : {"loops", "binds"}) {
    EXPECT_TRUE(parser.check(implied.cut({name})).compiles()) << implied.cut({name}).source;
  }
  EXPECT_THAT(implied.cut({"binds"}).source, Not(HasSubstr("begin")));
}

}  // namespace
}  // namespace clstress
