// The executor on C++ for OpenCL.
#include <gmock/gmock.h>

#include "reference/execute.hpp"

namespace clstress::reference {
namespace {

constexpr const char* cxx_helpers = R"(
// Appends a digit to the log when it is made, and another when it is destroyed.
struct Noisy {
  long &log; int id;
  Noisy(long &to, int digit) : log(to), id(digit) { log = log * 10 + id; }
  Noisy(const Noisy &other) : Noisy(other.log, other.id + 1) {}
  ~Noisy() { log = log * 10 + id + 5; }
};
Noisy make(long &log) { return Noisy(log, 1); }
Noisy named(long &log) { Noisy result(log, 1); return result; }
int by_value(Noisy n) { return n.id; }
struct Pair : Noisy { Noisy second; Pair(long &log) : Noisy(log, 1), second(log, 2) {} };
struct Empty {};
struct A { int a = 1; };
struct B { long b = 2; char tail = 3; long twice() const { return 2 * b; } };
struct C : Empty, A, B { char c = a + 4; enum { six = 6 }; static const int seven = 7; };
struct Half { int set, unset; Half() : set(1) {} };
struct Self { Self *self; Self() : self(this) {} Self(const Self &) : self(this) {} };
Self self() { return Self(); }
const int &same(const int &x) { return x; }
int plus(int a, int b = same(10)) { return a + b; }
constexpr int factorial(int n) { return n == 0 ? 1 : n * factorial(n - 1); }
constexpr int first = factorial(3), table[] = {first, first + 1};
enum class Colour : char { red = -1 };
template <class T, int N> struct Array { T at[N]; T &operator[](int i) { return at[i]; } };
template <class T> int space(T *) { return 0; }
template <class T> int space(__global T *) { return 1; }
Half global_object;
)";

TEST(CxxExecutor, GivesWhatTheLanguageFixesAndNothingElse) {
  Parser parser(full_dialect());
  const auto run = [&](const std::string& body) {
    const TestCase test{
        .source =
            cxx_helpers + ("extern \"C\" { kernel void k(global long *out, int n) { long r = 0; {" +
                           body + "} *out = r; } }"),
        .options = "-cl-std=CLC++",
        .launch = {.global = {1}, .arguments = {{"n", {.values = {1}}}}}};
    const auto program = parser.parse(test);
    EXPECT_TRUE(program->diagnosis.compiles())
        << body << program->diagnosis.most_severe(Severity::error)->text;
    return execute(test, program->kernels, parser).at(0);
  };

  for (const auto& [body, value] : std::vector<std::pair<std::string, std::uint64_t>>{
           {"int a = 1, b = 2; int &c = n ? a : b; int &d = c += 2, &e = ++b; d *= 3; ++e; r = a * "
            "10 + b;",
            94},
           {"Noisy a(r, 1); Noisy b = a;", 1276},
           {"Noisy a = make(r); Noisy(r, 2); r = r * 10;", 12706},
           {"const Noisy &a = make(r); r = r * 10;", 106},
           {"Pair p(r);", 1276},
           {"Noisy two[] = {{r, 1}, {r, 2}};", 1276},
           {"for (int i = 1;; ++i) { Noisy a(r, i); if (i == 1) continue; break; }", 1627},
           {"Noisy a(r, 1); switch (n) { case 1: { Noisy b(r, 2); break; } } r *= 10;", 12706},
           {"if (Noisy a(r, 1); a.id == 2) r = 0; else r *= 10;", 106},
           {"C c; B &b = c; b.b = 4; r = static_cast<C &>(b).c * 100 + c.twice() * 10 + c.a;", 581},
           {"C c{}, d; c.a = 9; d = c; r = d.a * 1000 + d.tail * 100 + c.six * 10 + c.seven;",
            9367},
           {"C *none = nullptr; B *base = none; r = base == nullptr;", 1},
           {"Self s = self(), t = s; r = (s.self == &s) + (t.self == &t);", 2},
           {"constexpr int f = factorial(4); r = f * 100 + table[n] * 10 + plus(-9);", 2471},
           {"Array<int2, 2> a{}; a[1].y = 3; auto b = a; r = b[1].y + b[0].x;", 3},
           {"int a[2] = {1, 2}; const int k = 5; auto f = [a, &r](auto i) mutable { r += k * "
            "++a[i]; };"
            "f(1); f(1u); r += a[1];",
            37},
           {"int a[3] = {1, 2}; for (int &x : a) x += n; auto [x, y, z] = a; r = x * 100 + y * 10 "
            "+ z;",
            231},
           {"long *p = out; r = space(addrspace_cast<__global long *>(p)) * 10 + space(p);", 10},
           {"r = static_cast<int>(Colour::red) + 3;", 2}}) {
    const Execution execution = run(body);
    EXPECT_EQ(execution.status, Execution::Status::defined) << body << execution.obstacle;
    EXPECT_EQ(execution.values.empty() ? 0 : execution.values[0].value.bits, value) << body;
  }

  using enum Execution::Status;
  for (const auto& [body, status, why] :
       std::vector<std::tuple<std::string, Execution::Status, std::string>>{
           {"const int &gone = same(n + 1); r = gone;", undefined, "lifetime"},
           {"Half h; r = h.unset;", undefined, "unset"},
           {"Half h[2] = {}; r = h[1].unset;", undefined, "unset"},
           {"int *p = nullptr; int &none = *p;", undefined, "null"},
           {"long *p = out; r = *addrspace_cast<__local long *>(p);", undefined, "address space"},
           {"const int k = n; const_cast<int &>(same(k)) = 2;", undefined, "constant"},
           {"Noisy a = named(r);", unknown, "may leave out"},
           {"by_value(Noisy(r, 1));", unknown, "parameter with a destructor"},
           {"n && make(r).id;", unknown, "branches"},
           {"{ Noisy a(r, 1); goto end; } end:;", unknown, "goto"},
           {"r = global_object.set;", unknown, "program scope"},
           {"int a[3]; int i = 0; a[i++] = i;", unknown, "order of operands"},
           {"int A::*member = &A::a; r = A().*member;", unknown, ""}}) {
    const Execution execution = run(body);
    EXPECT_EQ(execution.status, status) << body << execution.obstacle;
    EXPECT_THAT(execution.obstacle, ::testing::HasSubstr(why)) << body;
  }
}

}  // namespace
}  // namespace clstress::reference
