// The functions here have a compiler's names, as they appear in the stacks that tests look at.
#undef NDEBUG
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cassert>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <latch>
#include <stdexcept>
#include <thread>

#include "tests/fake_icd/fake_icd.hpp"

#ifdef FAKE_ICD_REBUILT
// Moves every function after it.
asm(".pushsection .text\n.fill 4660, 1, 0\n.popsection");
#endif

namespace fake_icd {
namespace {

constexpr int out_of_resources = -5;
constexpr int build_failure = -11;
constexpr std::size_t megabyte = 1 << 20;

int* volatile nowhere = nullptr;
char* volatile kept_block = nullptr;
volatile int zero = 0;
sigjmp_buf recovery;

void lower_store() { *nowhere = 1; }
void select_instruction() { nowhere[4] = 2; }
[[gnu::naked]] void jump_past_table() { asm("push $0\n mov $16, %eax\n jmp *%rax"); }
void switch_on_opcode() { jump_past_table(); }
void fold_division() { zero = 7 / zero; }
void allocate_registers() { assert(zero == 1 && "ran out of registers"); }
void verify_dominators() { assert(zero == 2 && "use does not follow its definition"); }

void visit_operands(unsigned depth) {
  if (zero == 0) visit_operands(depth + 1);
}

void iterate_to_fixed_point(double seconds) {
  const std::clock_t start = std::clock();
  while (static_cast<double>(std::clock() - start) < seconds * CLOCKS_PER_SEC) {
    for (int i = 0; i < 1000000; ++i) zero = 0;
  }
}

void wait_for_lock() {
  for (;;) pause();
}

void clone_function(std::size_t bytes) {
  kept_block = static_cast<char*>(std::malloc(bytes));
  if (kept_block != nullptr) std::memset(kept_block, 1, bytes);
}

void inline_for_ever() {
  for (;;) {
    clone_function(4 * megabyte);
    usleep(2000);
  }
}

void copy_name() {
  // The allocator's own rounding makes this harmless without a sanitizer.
  kept_block = static_cast<char*>(std::malloc(10));
  kept_block[10 + zero] = 0;
  std::free(kept_block);
}

void say_and_abort(const char* message) {
  std::fputs(message, stderr);
  std::abort();
}

void fault_and_exit() {
  std::signal(SIGSEGV, [](int /*number*/) { _exit(1); });
  lower_store();
}

void fault_and_recover() {
  const auto before = std::signal(SIGSEGV, [](int /*number*/) { siglongjmp(recovery, 1); });
  if (sigsetjmp(recovery, 1) == 0) lower_store();
  std::signal(SIGSEGV, before);
}

void run_faulty_linker(std::string& log) {
  const pid_t child = fork();
  if (child == 0) {
    lower_store();
    _exit(1);
  }
  waitpid(child, nullptr, 0);
  log += "the linker did not finish\n";
}

void leave_child() {
  const pid_t child = fork();
  if (child == 0) {
    sleep(600);
    _exit(0);
  }
  std::fprintf(stderr, "lingering child %d\n", child);
}

void flood(double megabytes) {
  std::string lines;
  while (lines.size() < megabyte) lines += std::string(63, 'x') + '\n';
  std::fputs("flood begins\n", stderr);
  for (int i = 0; i < megabytes; ++i) std::fputs(lines.c_str(), stderr);
  std::fputs("flood ends\n", stderr);
}

void optimise_in_parallel() {
  constexpr int count = 8;
  std::latch start(count);
  std::array<std::jthread, count> threads;
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      start.arrive_and_wait();
      iterate_to_fixed_point(0);
    });
  }
}

struct Fault {
  const char* name;
  void (*commit)(double amount);
  double usual_amount = 0;
};

constexpr std::array<Fault, 26> faults{{
    {"segv", [](double) { lower_store(); }},
    {"segv2", [](double) { select_instruction(); }},
    {"wild-jump", [](double) { switch_on_opcode(); }},
    {"ill", [](double) { __builtin_trap(); }},
    {"fpe", [](double) { fold_division(); }},
    {"abort", [](double) { allocate_registers(); }},
    {"abort2", [](double) { verify_dominators(); }},
    {"unreachable", [](double) { say_and_abort("UNREACHABLE executed at Fake.cpp:41!\n"); }},
    {"llvm-error", [](double) { say_and_abort("LLVM ERROR: Cannot select: t7: i32 = fake\n"); }},
    {"panic",
     [](double) { say_and_abort("thread 'main' panicked at 'no such block', fake.rs:12:5\n"); }},
    {"unwrap",
     [](double) {
       say_and_abort(
           "thread 'main' panicked at 'called `Option::unwrap()` on a `None` value', "
           "fake.rs:20:9\n");
     }},
    {"throw", [](double) { throw std::out_of_range("no such operand"); }},
    {"overflow", [](double) { visit_operands(0); }},
    {"exit", [](double status) { std::exit(static_cast<int>(status)); }, 9},
    {"spin", [](double) { iterate_to_fixed_point(1e9); }},
    {"deadlock", [](double) { wait_for_lock(); }},
    {"grow", [](double) { inline_for_ever(); }},
    {"handled", [](double) { fault_and_exit(); }},
    {"recover", [](double) { fault_and_recover(); }},
    {"heap", [](double) { copy_name(); }},
    {"flood", flood, 64},
    {"linger", [](double) { leave_child(); }},
    {"threads", [](double) { optimise_in_parallel(); }},
    {"slow", iterate_to_fixed_point, 1},
    {"sleep", [](double seconds) { usleep(static_cast<useconds_t>(seconds * 1e6)); }, 1},
    {"leak", [](double size) { clone_function(static_cast<std::size_t>(size) * megabyte); }, 64},
}};

}  // namespace

int commit_fault(const std::string& fault, const std::string& amount, std::string& log) {
  for (const Fault& known : faults) {
    if (fault != known.name) continue;
    known.commit(amount.empty() ? known.usual_amount : std::stod(amount));
    return 0;
  }
  if (fault == "error") return amount.empty() ? out_of_resources : std::stoi(amount);
  if (fault == "child") {
    run_faulty_linker(log);
  } else if (fault == "internal") {
    log += "internal compiler error: cannot legalize this node\n";
  } else if (fault == "diagnostic") {
    log += "input.cl:1:1: error: the fake compiler refuses this\n";
  } else {
    return 0;  // A mutator or the reducer has cut into the directive.
  }
  return build_failure;
}

}  // namespace fake_icd
