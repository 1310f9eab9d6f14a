#include "seeds/seeds.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>
#include "core/cxx_for_opencl.hpp"
#include "core/text.hpp"
#include "language/builtin_properties.hpp"
#include "language/kernel_cutter.hpp"
#include "language/queries.hpp"
#include "language/tokens.hpp"

namespace clstress {
namespace {

std::vector<int> versions_to_try(const TestCase& test, const Dialect& dialect) {
  const auto named = language_version(test.options);
  if (named && dialect.has_version(*named)) return {*named};
  if (is_cxx(test.options)) {
    // The first version always has the generic address space. A compiler that lacks it can refuse
    // the source, but a driver that is given the SPIR-V has no such chance.
    if (!dialect.has_version(300)) return {200};
    return test.route != Route::spirv ? std::vector{300, 200} : std::vector{300};
  }
  std::vector<int> versions{dialect.default_version()};
  for (const int version : dialect.versions) {
    if (version > versions.front()) versions.push_back(version);
  }
  if (named > 120) std::ranges::reverse(versions);
  return versions;
}

// A seed file under one version of the language.
struct Attempt {
  ParsedCase seed;      // Its program is null if preprocessing failed.
  Diagnosis diagnosis;  // Of the file as the user wrote it, so that its lines are the user's.

  bool is_usable() const {
    return diagnosis.compiles() && !diagnosis.has(Diagnosis::unsupported_kind);
  }
  std::vector<Diagnostic> errors() const {
    std::vector<Diagnostic> found = diagnosis.diagnostics;
    std::erase_if(found, [](const Diagnostic& one) { return one.severity != Severity::error; });
    return found;
  }
};

Attempt attempt_version(int version, const SeedFile& file, Parser& parser) {
  TestCase test = file.test;
  test.options = with_language_version(test.options, version);
  test.parent.clear();
  test.mutations.clear();
  const Flattened flat = parser.flatten(test, file.folder);
  if (!flat.diagnosis.compiles()) return {{flat.test, nullptr, file.name}, flat.diagnosis};

  const auto program = parser.parse(flat.test);
  Attempt attempt{{flat.test, program, file.name}, program->diagnosis};
  if (!program->diagnosis.valid() && !program->diagnosis.gave_up()) {
    Diagnosis own = parser.check(test, file.folder);
    if (own.compiles() == program->diagnosis.compiles() && !own.valid()) {
      attempt.diagnosis = std::move(own);
    }
  }
  return attempt;
}

// Empty for any other error.
std::string undeclared_name(const Diagnostic& error) {
  if (!error.text.starts_with("use of undeclared identifier '")) return "";
  return std::string(split(error.text, '\'').at(1));
}

// Whether the name is followed by another, as the type in a declaration is.
bool is_used_as_type(const std::string& name, const std::string& source) {
  const std::vector<Token> tokens = tokenize(source);
  return std::ranges::adjacent_find(tokens, [&](const Token& first, const Token& second) {
           return first.text == name && second.kind == TokenKind::word;
         }) != tokens.end();
}

// Whether the error points to a missing header, -D option or feature, and not to the kernel.
bool lacks_context(const Diagnostic& error, const std::string& source) {
  if (const std::string name = undeclared_name(error); !name.empty()) {
    const bool is_macro = std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    return is_macro || is_used_as_type(name, source) || find_builtin_properties(name) != nullptr;
  }
  return error.text.starts_with("unknown type name") || contains(error.text, "requires cl_") ||
         contains(error.text, "requires __opencl_c_");
}

// Whether it has errors, all of which one slip could cause, and a complete syntax tree.
bool has_one_mistake(const Attempt& attempt) {
  constexpr std::size_t most_error_kinds = 3;
  const Diagnosis& diagnosis = attempt.diagnosis;
  if (!attempt.seed.program || diagnosis.gave_up() || diagnosis.has(Diagnosis::unsupported_kind)) {
    return false;
  }
  std::set<std::string> kinds;
  for (const Diagnostic& error : attempt.errors()) {
    if (error.kind.starts_with(Diagnosis::syntax_prefix) ||
        lacks_context(error, attempt.seed.test.source)) {
      return false;
    }
    kinds.insert(error.kind);
  }
  return !kinds.empty() && kinds.size() <= most_error_kinds &&
         contains_kind(attempt.seed.program->unit(), Kind::block);
}

bool lacks_only_address_spaces(const Attempt& attempt) {
  return has_one_mistake(attempt) && std::ranges::all_of(attempt.errors(), [](const auto& error) {
           return contains(error.text, "changes address space");
         });
}

// The attempts that become seeds.
std::vector<const Attempt*> choose_attempts(const std::vector<Attempt>& attempts,
                                            bool allows_mistake) {
  if (attempts.back().is_usable()) {
    // The generic address space of later versions hides a missing qualifier, but a driver that is
    // given no -cl-std sees it. Nothing tells which the author meant, so both are tested.
    if (allows_mistake && lacks_only_address_spaces(attempts.front())) {
      return {&attempts.front(), &attempts.back()};
    }
    return {&attempts.back()};
  }
  const Attempt& closest = *std::ranges::min_element(
      attempts, {}, [](const Attempt& one) { return one.errors().size(); });
  if (allows_mistake && has_one_mistake(closest)) return {&closest};
  return {};
}

std::string describe_fault(const Attempt& attempt, bool may_need_host) {
  return fmt::format(
      "{}: {}{}", attempt.seed.name, attempt.diagnosis.most_severe(Severity::forbidden)->located(),
      may_need_host ? "; if it needs headers or macros from its host, give -I DIR or -D NAME=VALUE"
                    : "");
}

}  // namespace

std::vector<SeedFile> split_into_kernels(const std::vector<SeedFile>& files, Parser& parser) {
  constexpr std::size_t most_bytes_left_whole = 4096;
  std::vector<SeedFile> parts;
  for (const SeedFile& file : files) {
    if (file.folder.empty()) {
      parts.push_back(file);
      continue;
    }
    const KernelCutter cutter(file.test, parser, file.folder);
    const std::vector<std::string>& kernels = cutter.kernels();
    // A small kernel may be there for the sake of a function that it does not call.
    if (kernels.empty() || (kernels.size() == 1 && cutter.bytes() <= most_bytes_left_whole)) {
      parts.push_back(file);
      continue;
    }
    for (const std::string& kernel : kernels) {
      parts.push_back({kernels.size() == 1 ? file.name : file.name + ", kernel " + kernel,
                       cutter.cut({kernel}), file.folder});
    }
  }
  return parts;
}

Seeds prepare_seeds(const std::vector<SeedFile>& files, Parser& parser) {
  Seeds seeds;
  std::set<std::string> ids;
  for (const SeedFile& file : files) {
    if (is_cxx(file.test.options) && !parser.dialect().has_version(200) &&
        !parser.dialect().has_version(300)) {
      seeds.left_out.push_back(file.name +
                               ": C++ for OpenCL needs a target with OpenCL C 2.0 or 3.0");
      continue;
    }
    std::vector<Attempt> attempts;
    for (const int version : versions_to_try(file.test, parser.dialect())) {
      const Attempt& last = attempts.emplace_back(attempt_version(version, file, parser));
      if (last.is_usable() || last.diagnosis.gave_up()) break;
    }
    const bool is_users = !file.folder.empty();
    const auto named = language_version(file.test.options);
    const std::vector<const Attempt*> chosen =
        choose_attempts(attempts, is_users && (!named || parser.dialect().has_version(*named)));
    if (chosen.empty()) {
      const Diagnosis& first = attempts.front().diagnosis;
      seeds.left_out.push_back(
          describe_fault(attempts.front(), is_users && !first.compiles() && !first.gave_up()));
    }
    for (const Attempt* attempt : chosen) {
      if (attempt->seed.program->nodes.size() == 1) {
        seeds.left_out.push_back(file.name + ": it holds no code");
      } else if (ids.insert(case_id(attempt->seed.test)).second) {
        seeds.usable.push_back(attempt->seed);
        if (const Diagnostic* fault = attempt->diagnosis.most_severe(Severity::forbidden)) {
          seeds.mistakes.push_back(describe_fault(*attempt, !undeclared_name(*fault).empty()));
        }
      }
    }
  }
  return seeds;
}

}  // namespace clstress
