// Clang, in a helper process under limits: hostile input can crash or hang it like any compiler.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/channel.hpp"
#include "core/dialect.hpp"
#include "core/process.hpp"
#include "core/test_case.hpp"
#include "language/builtin.hpp"
#include "language/ir.hpp"
#include "language/program.hpp"

namespace clstress {

struct Outline;
struct ParseReply;
enum class ParseTask : std::uint8_t;

struct Flattened {
  TestCase test;
  Diagnosis diagnosis;  // The preprocessor's. Unless it compiles(), `test` is the case as it was.
};

// Of a case's options the parser uses -cl-std, -D, -U, -I, -W and the -cl-* that change the
// language. `folder` is searched for included files. A kernel that kills the helper or passes a
// limit gets a Diagnosis that gave_up(), and the helper is restarted. One thread must make and use
// a parser.
class Parser {
 public:
  explicit Parser(Dialect dialect);

  const Dialect& dialect() const { return dialect_; }

  Diagnosis check(const TestCase& test, const std::filesystem::path& folder = {});
  // Invalid kernels have a tree too.
  std::shared_ptr<const Program> parse(const TestCase& test,
                                       const std::filesystem::path& folder = {});
  // A self-contained case: includes, conditionals and the file's macros are resolved, and comments,
  // -I and -D are gone. Pragmas stay, as do the language's own macros, such as FLT_MAX.
  Flattened flatten(const TestCase& test, const std::filesystem::path& folder = {});
  // The code that the reference executor runs. It has no function if the case does not compile.
  ir::Module lower(const TestCase& test, const std::filesystem::path& folder = {});
  // For a KernelCutter.
  Outline outline(const TestCase& test, const std::filesystem::path& folder = {});
  // Laid out for reading; the same tokens.
  std::string format(const std::string& source);
  // Sorted by name. The first call for a version takes a fraction of a second.
  const std::vector<Builtin>& builtins(int version);

 private:
  ParseReply ask(ParseTask task, const TestCase& test, const std::filesystem::path& folder);
  void start_helper();

  Dialect dialect_;
  Process helper_;
  Channel channel_;
  std::map<int, std::vector<Builtin>> builtins_;
};

}  // namespace clstress
