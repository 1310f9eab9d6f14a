#include "language/parser.hpp"

#include <poll.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "core/clock.hpp"
#include "core/cxx_for_opencl.hpp"
#include "core/installation.hpp"
#include "core/interrupt.hpp"
#include "core/json.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "language/spelling.hpp"
#include "language/wire.hpp"

namespace clstress {
namespace {

bool is_preprocessor_option(std::string_view word) {
  return word.starts_with("-D") || word.starts_with("-U") || word.starts_with("-I");
}

// The words of the options, each -D, -U and -I joined to its value.
std::vector<std::string> joined_options(const std::string& options) {
  std::vector<std::string> joined;
  for (const std::string& word : split_words(options)) {
    if (!joined.empty() && joined.back().size() == 2 && is_preprocessor_option(joined.back())) {
      joined.back() += word;
    } else {
      joined.push_back(word);
    }
  }
  return joined;
}

std::vector<std::string> heeded_options(const std::string& options, const Dialect& dialect) {
  std::vector<std::string> heeded = joined_options(options);
  std::erase_if(heeded, [](const std::string& word) {
    return (!is_preprocessor_option(word) || word.size() == 2) && !word.starts_with("-W") &&
           word != "-cl-single-precision-constant" && word != "-cl-fast-relaxed-math";
  });
  heeded.push_back(language_option(options, dialect.default_version()));
  return heeded;
}

// The preprocessor expands no macro in a pragma, so an unroll count may name one that is gone.
std::string without_named_unroll_counts(std::string_view source) {
  constexpr std::string_view unroll = "#pragma unroll";
  std::string kept;
  for (const std::string_view line : split(source, '\n')) {
    const bool named = trim(line).starts_with(unroll) &&
                       trim(line).find_first_not_of("0123456789() ", unroll.size()) != line.npos;
    if (!trim(line).empty()) kept.append(named ? unroll : line).append("\n");
  }
  return kept;
}

void link_records(ParseReply& reply, Program& program) {
  if (reply.types.empty()) reply.types.emplace_back();
  if (reply.nodes.empty()) reply.nodes.push_back({.node = {.kind = Kind::unit}});
  program.types.resize(reply.types.size());
  program.nodes.reserve(reply.nodes.size());
  for (NodeRecord& record : reply.nodes) program.nodes.push_back(std::move(record.node));
  const auto node_at = [&](std::int32_t index) {
    return index == no_index ? nullptr : &program.nodes.at(index);
  };

  for (std::size_t i = 0; i < reply.types.size(); ++i) {
    TypeRecord& record = reply.types[i];
    Type& type = program.types[i] = std::move(record.type);
    if (record.element != no_index) type.element = &program.types.at(record.element);
    type.declaration = node_at(record.declaration);
  }
  for (std::size_t i = 0; i < reply.nodes.size(); ++i) {
    const NodeRecord& record = reply.nodes[i];
    Node& node = program.nodes[i];
    node.type = &program.types.at(record.type);
    node.converted = &program.types.at(record.converted);
    if (Node* parent = node_at(record.parent)) {
      node.parent = parent;
      parent->children.push_back(&node);
    }
    if (Node* target = node_at(record.target)) {
      node.target = target;
      if (node.kind != Kind::function) target->uses.push_back(&node);
    }
  }
}

std::string cause_of_death(int status, std::size_t source_bytes) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGPROF || signal == SIGKILL) {
    return fmt::format("parsing takes more than the limit of {} s",
                       most_parser_seconds(source_bytes));
  }
  if (signal == SIGSEGV) return "it nests too deeply for Clang's stack, or crashes Clang";
  return "it exhausts the parser's 4G of memory, or crashes Clang";
}

ParseReply ask_about_module(ParseTask task, const std::string& module, const Dialect& dialect) {
  const SpirvAnswer answer =
      run_spirv_helper({task == ParseTask::lower ? "lower" : "parse", json_text(dialect)}, module);
  if (!answer.ok) return giving_up("the module " + answer.remark);
  ParseReply reply = decode_reply(answer.output);
  reply.text = module;
  return reply;
}

}  // namespace

Parser::Parser(Dialect dialect) : dialect_(std::move(dialect)) {}

Diagnosis Parser::check(const TestCase& test, const std::filesystem::path& folder) {
  return ask(ParseTask::check, test, folder).diagnosis;
}

std::shared_ptr<const Program> Parser::parse(const TestCase& test,
                                             const std::filesystem::path& folder) {
  ParseReply reply = ask(ParseTask::parse, test, folder);
  auto program = std::make_shared<Program>();
  program->source = test.source;
  program->is_cxx = is_cxx(test.options);
  program->diagnosis = std::move(reply.diagnosis);
  program->kernels = std::move(reply.kernels);
  const auto launched =
      std::ranges::find(program->kernels, test.launch.kernel, &KernelSignature::name);
  if (launched != program->kernels.end()) program->kernels = std::vector{*launched};
  link_records(reply, *program);
  return program;
}

Flattened Parser::flatten(const TestCase& test, const std::filesystem::path& folder) {
  ParseReply reply = ask(ParseTask::flatten, test, folder);
  Flattened flattened{test, std::move(reply.diagnosis)};
  if (flattened.diagnosis.compiles()) {
    std::vector<std::string> options = joined_options(test.options);
    std::erase_if(options, is_preprocessor_option);
    flattened.test.options = option_line(options);
    flattened.test.source = without_named_unroll_counts(reply.text);
  }
  return flattened;
}

ir::Module Parser::lower(const TestCase& test, const std::filesystem::path& folder) {
  return ask(ParseTask::lower, test, folder).module;
}

Outline Parser::outline(const TestCase& test, const std::filesystem::path& folder) {
  ParseReply reply = ask(ParseTask::outline, test, folder);
  reply.outline.diagnosis = std::move(reply.diagnosis);
  return std::move(reply.outline);
}

std::string Parser::format(const std::string& source) {
  const ParseReply reply = ask(ParseTask::format, {.source = source}, {});
  return reply.diagnosis.gave_up() ? source : reply.text;
}

const std::vector<Builtin>& Parser::builtins(int version) {
  if (const auto known = builtins_.find(version); known != builtins_.end()) return known->second;
  ParseReply reply = ask(ParseTask::builtins, {.options = with_language_version("", version)}, {});
  Program program;
  link_records(reply, program);
  std::ranges::stable_sort(reply.overloads, {}, &OverloadRecord::name);

  std::vector<Builtin>& builtins = builtins_[version];
  for (const OverloadRecord& record : reply.overloads) {
    const auto spellable = [&](std::int32_t type) { return can_spell(program.types.at(type)); };
    if (!std::ranges::all_of(record.types, spellable)) continue;
    if (builtins.empty() || builtins.back().name != record.name) {
      builtins.push_back({record.name, record.of_compiler, true, {}});
    }
    builtins.back().is_pure &= record.is_pure;
    Overload& overload = builtins.back().overloads.emplace_back();
    for (const std::int32_t type : record.types) {
      const std::string spelled = spell(unqualified(program.types.at(type)));
      (overload.result.empty() ? overload.result : overload.parameters.emplace_back()) = spelled;
    }
  }
  return builtins;
}

void Parser::start_helper() {
  auto [ours, theirs] = make_socket_pair();
  helper_ = Process({.words = {helper_path("clstress-parser")},
                     .descriptors = {{parser_descriptor, theirs.get()}}});
  channel_ = Channel(std::move(ours));
}

ParseReply Parser::ask(ParseTask task, const TestCase& test, const std::filesystem::path& folder) {
  if (is_spirv(test.source)) return ask_about_module(task, test.source, dialect_);
  if (!helper_) start_helper();
  bool alive = channel_.send(
      encode({task, test.source, heeded_options(test.options, dialect_),
              folder.empty() ? "" : std::filesystem::absolute(folder).string(), dialect_}));

  // The helper limits its own CPU time. This is for one that waits, say on an included pipe.
  const double patience = 20.0 * most_parser_seconds(test.source.size());
  for (const Stopwatch watch; alive && watch.seconds() < patience;) {
    pollfd readable{channel_.fd(), POLLIN, 0};
    if (poll(&readable, 1, 200) > 0) {
      alive = channel_.fill();
    } else if (interrupt_signal() != 0) {
      helper_.stop();
      throw Interrupted();
    }
    if (const auto message = channel_.take()) {
      ParseReply reply = decode_reply(*message);
      if (reply.diagnosis.gave_up()) helper_.stop();
      return reply;
    }
  }
  return giving_up(cause_of_death(helper_.stop(), test.source.size()));
}

}  // namespace clstress
