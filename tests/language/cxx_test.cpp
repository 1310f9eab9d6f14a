// The rules of OpenCL C, and the index, in C++ for OpenCL.
#include <gmock/gmock.h>

#include "core/cxx_for_opencl.hpp"
#include "language/parser.hpp"
#include "language/queries.hpp"

namespace clstress {
namespace {

TEST(Cxx, IsNamedByItsOptionsOrItsFile) {
  EXPECT_EQ(options_for_file("-DN=1", "a.ClCpp"), "-cl-std=CLC++ -DN=1");
  EXPECT_EQ(options_for_file("-cl-std=CL2.0", "a.clcpp"), "-cl-std=CL2.0");
  EXPECT_EQ(options_for_file("", "a.cl"), "");
  EXPECT_EQ(in_language_of("-cl-std=clc++2021 -w", "-g"), "-cl-std=CLC++2021 -g");
  EXPECT_EQ(language_version("-cl-std=CLC++1.0"), 200);
  EXPECT_EQ(with_language_version("-cl-std=CLC++1.0 -w", 300), "-cl-std=CLC++2021 -w");
  EXPECT_FALSE(is_cxx("-cl-std=CLC++ -cl-std=CL1.2"));
}

TEST(Cxx, KeepsTheRulesOfOpenClInWhatIsInstantiatedAndRun) {
  Parser parser(full_dialect());
  const std::string recursive = "constexpr int f(int n) { return n ? f(n - 1) : 0; }";
  for (const auto& [above, body, kind] : std::vector<std::array<std::string, 3>>{
           {recursive, "constexpr int a = f(3); *p = a;", ""},
           {recursive, "*p = f(*p);", "recursion"},
           {"template <int N> int f() { if constexpr (N) return f<N - 1>(); return 0; }",
            "*p = f<3>();", ""},
           {"struct S { S(int n) { if (n) S(n - 1); } };", "S s(*p);", "recursion"},
           {"",
            "auto f = [](auto &self, int n) -> int { return n ? self(self, n - 1) : 0; }; f(f, "
            "*p);",
            "recursion"},
           {"template <class T> void f(T x) { ++x; }", "f(1);", ""},
           {"template <class T> void f(T x) { ++x; }", "f(1.0f);", "float-increment"},
           {"template <class T> struct S { T t; };", "S<long long> s;", "reserved-type"},
           {"struct S { S(); };", "S s;", "undefined-function"},
           {"struct S { static const int n = 1; S &operator=(const S &) = default; }; int g();",
            "S a, b; a = b; *p = S::n + sizeof(g());", ""},
           {"struct S { int n; S() : n(1) {} }; S s;", "*p = s.n;", "shared-object-constructor"},
           {"struct S { int n; }; S s;", "local S t; *p = s.n;", ""}}) {
    const Diagnosis diagnosis =
        parser.check({above + "kernel void k(global int *p) {" + body + "}", "-cl-std=CLC++2021"});
    const Diagnostic* fault = diagnosis.most_severe(Severity::extension);
    EXPECT_EQ(fault != nullptr ? fault->kind : "", kind)
        << above << body << (fault != nullptr ? fault->text : "");
  }
}

TEST(Cxx, IsIndexedAsItIsWritten) {
  const auto program = Parser(full_dialect())
                           .parse({R"(namespace n {
template <class T> struct S { T m; S(T x) : m(x) {} ~S() {} T get() const { return m; } };
}
struct Plain { int a; };
template <class T> T same(T x) { return x; }
extern "C" kernel void k(global int &out) {
  Plain a, b = a;
  n::S<int> s(1);
  if (int c = s.get()) out = same(c); else out = [&] { return b.a; }();
})",
                                   "-cl-std=CLC++"});
  std::vector<std::string> functions;
  for (const Node& node : program->nodes) {
    if (node.kind == Kind::function && node.editable) {
      functions.push_back(program->text(node).substr(0, 14) + (node.is_cxx ? "+" : "") +
                          std::to_string(node.uses.size()));
    }
    if (node.kind == Kind::variable) {
      EXPECT_EQ(node.is_cxx, node.name == "s") << node.name;
      EXPECT_EQ(node.children.size(), node.name == "a" ? 0U : 1U) << node.name;
    }
  }
  EXPECT_THAT(functions, ::testing::ElementsAre("S(T x) : m(x) +1", "~S() {}+0", "T get() const +1",
                                                "template <clas+1", "extern \"C\" ker+0"));
  EXPECT_TRUE(contains_kind(program->unit(), Kind::lambda));
  EXPECT_EQ(program->kernels.at(0).arguments.at(0).kind, ArgumentKind::global);
}

}  // namespace
}  // namespace clstress
