#include "generators/safe_programs.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"
#include "generators/safe_expressions.hpp"

namespace clstress::oracles {
namespace {

constexpr unsigned input_elements = 16;

struct Context {
  int depth = 0;            // How much deeper statements may nest.
  bool is_uniform = false;  // The whole group is here, so there may be a barrier.
  bool may_leave = false;   // By break or continue.
};

class ProgramWriter {
 public:
  ProgramWriter(Random& random, int version)
      : random_(random), make_(random, version), group_(random.pick({4U, 8U, 16U})) {}

  void write(TestCase& test) {
    std::string definitions = "struct state {";
    for (const char* field : {"a", "b", "c"}) {
      fields_.push_back({field, make_.any_type(), random_.chance(0.3) ? 3U : 0U});
      definitions += fmt::format(" {} {}{};", fields_.back().type.name(), field,
                                 fields_.back().elements != 0 ? "[3]" : "");
    }
    definitions += " };\n";
    for (int count = random_.between(0, 2); count > 0; --count) definitions += pure_helper();
    definitions += updating_helper();
    test.source = definitions + kernel(test.launch);
  }

 private:
  std::string fresh(const char* stem) { return fmt::format("{}{}", stem, ++names_); }
  std::string value(Numeric type) { return make_.value(type, random_.between(1, 2)); }

  void bring_fields(const std::string& prefix) {
    for (const SafeVariable& field : fields_)
      make_.variables.push_back({prefix + field.text, field.type, field.elements});
  }

  std::string initialiser(const SafeVariable& variable) {
    if (variable.elements == 0) return value(variable.type);
    std::vector<std::string> elements;
    while (elements.size() < variable.elements) elements.push_back(make_.value(variable.type, 0));
    return "{" + join(elements, ", ") + "}";
  }

  std::string declaration() {
    const SafeVariable variable{fresh("v"), make_.any_type(),
                                random_.chance(0.2) ? random_.pick({2U, 4U, 5U}) : 0};
    std::string text =
        fmt::format("{} {}{} = {};\n", variable.type.name(), variable.text,
                    variable.elements != 0 ? fmt::format("[{}]", variable.elements) : "",
                    initialiser(variable));
    make_.variables.push_back(variable);
    return text;
  }

  SafeVariable writable() {
    for (;;) {
      if (SafeVariable variable = random_.pick(make_.variables); variable.is_writable)
        return variable;
    }
  }

  // It mixes `change` in, so that earlier work still shows in the result.
  std::string assignment(const std::string& change = "") {
    const SafeVariable variable = writable();
    std::string place = make_.element(variable, 1);
    Numeric type = variable.type;
    if (type.is_vector() && random_.chance(0.3)) {
      place += fmt::format(".s{:x}", random_.below(type.width));
      type = type.scalar();
    }
    const char* operation =
        type.is_signed() ? random_.pick({"^=", "^=", "="}) : random_.pick({"^=", "+=", "-=", "="});
    return fmt::format(
        "{} {} {};\n", place, operation,
        change.empty() ? value(type) : SafeExpressions::changed(change, uint_type, type));
  }

  std::string block(Context context, int most = 3) {
    const std::size_t outer = make_.variables.size();
    std::string text = "{\n";
    for (int count = random_.between(1, most); count > 0; --count) text += statement(context);
    make_.variables.resize(outer);
    return text + "}\n";
  }

  std::string branch(Context context) {
    const bool is_uniform = context.is_uniform && random_.chance(0.3);
    std::string text = "if " + (is_uniform ? fmt::format("(seed & {}u)", 1U << random_.below(8))
                                           : "(" + make_.condition(1) + ")");
    context.is_uniform = is_uniform;
    text += " " + block(context);
    return random_.chance(0.4) ? text + "else " + block(context) : text;
  }

  std::string loop(Context context) {
    const std::string counter = fresh("i");
    const bool is_uniform = context.is_uniform && random_.chance(0.5);
    const std::string bound =
        random_.chance(0.4)
            ? fmt::format("{}u", random_.between(1, 4))
            : "(" + (is_uniform ? std::string("seed") : make_.value(uint_type, 1)) + " & 3u)";
    make_.variables.push_back({counter, uint_type, 0, false});
    const std::string body = block({context.depth, is_uniform, !is_uniform});
    make_.variables.pop_back();
    if (random_.chance(0.7))
      return fmt::format("for (uint {0} = 0; {0} < {1}; ++{0}) {2}", counter, bound, body);
    return fmt::format("{{\nuint {0} = {1};\ndo {2}while ({0}-- > 0);\n}}\n", counter, bound, body);
  }

  std::string selection(Context context) {
    std::string text = fmt::format("switch ({} % 5u) {{\n", value(uint_type));
    for (const char* label : {"case 0:", "case 2:", "default:", "case 3:"}) {
      text += label + (" " + block({context.depth - 1}, 1));
      if (random_.chance(0.7)) text += "break;\n";
    }
    return text + "}\n";
  }

  std::string through_pointer() {
    const SafeVariable first = writable();
    SafeVariable second = first;
    for (const SafeVariable& other : make_.variables) {
      if (other.is_writable && other.type == first.type && random_.chance(0.5)) second = other;
    }
    const std::string pointer = fresh("p");
    std::string text =
        fmt::format("{}* {} = {} ? &", first.type.name(), pointer, make_.condition(0));
    text += make_.element(first, 1) + " : &";
    text += make_.element(second, 0) + ";\n";
    make_.variables.push_back({"(*" + pointer + ")", first.type});
    return text + fmt::format("*{} ^= {};\n", pointer, value(first.type));
  }

  std::string exchange() {
    std::string text =
        fmt::format("tile[lid] = {};\nbarrier(CLK_LOCAL_MEM_FENCE);\n", value(uint_type));
    text += assignment(fmt::format("tile[(lid + {}u) % {}u]", random_.between(1, 3), group_));
    return text + "barrier(CLK_LOCAL_MEM_FENCE);\n";
  }

  std::string dead_code(Context context) {
    std::string text = "if (never) {\n" + assignment();
    text += fmt::format("out[{}] = 1;\n", value(uint_type));
    return text + (context.may_leave ? "break;\n" : random_.pick({"", "return;\n"})) + "}\n";
  }

  std::string statement(Context context) {
    const auto when = [](bool allowed, double weight) { return allowed ? weight : 0; };
    const bool nests = context.depth-- > 0;
    const std::array weights{1.5,
                             when(nests, 2),
                             when(nests, 2),
                             when(nests, 0.4),
                             0.6,
                             when(context.is_uniform, 0.8),
                             when(in_kernel_, 0.6),
                             when(in_kernel_, 0.8),
                             when(context.may_leave, 0.8),
                             5.0};
    switch (random_.weighted(weights)) {
      case 0: return declaration();
      case 1: return branch(context);
      case 2: return loop(context);
      case 3: return selection(context);
      case 4: return through_pointer();
      case 5: return exchange();
      case 6: return dead_code(context);
      case 7: return fmt::format("update(&s, {});\n", value(uint_type));
      case 8: {
        const std::string condition = make_.condition(1);
        return fmt::format("if ({}) {};\n", condition, random_.pick({"break", "continue"}));
      }
      default: return assignment();
    }
  }

  std::string pure_helper() {
    const SafeHelper helper{fresh("f"), make_.any_type(), {make_.any_type(), make_.any_type()}};
    make_.variables = {{"x", helper.parameters[0]}, {"y", helper.parameters[1]}};
    std::string text =
        fmt::format("{} {}({} x, {} y) {{\n{}", helper.result.name(), helper.name,
                    helper.parameters[0].name(), helper.parameters[1].name(), statement({1}));
    text += fmt::format("return {};\n}}\n", value(helper.result));
    make_.helpers.push_back(helper);
    return text;
  }

  std::string updating_helper() {
    make_.variables = {{"x", uint_type}};
    bring_fields("s->");
    return "void update(struct state* s, uint x) " + block({1});
  }

  std::string kernel(Launch& launch) {
    in_kernel_ = true;
    const Numeric input = make_.any_scalar();
    make_.variables = {{"gid", uint_type, 0, false},
                       {"lid", uint_type, 0, false},
                       {"seed", uint_type, 0, false},
                       {"in", input, input_elements, false}};
    std::string text = fmt::format(
        "__kernel void compute(__global ulong* out, {0} {1}* in, uint seed, uint never) "
        "{{\n__local uint tile[{2}];\n"
        "uint gid = get_global_id(0);\nuint lid = get_local_id(0);\nuint mixed = gid * 2654435761u "
        "^ seed;\n",
        random_.pick({"__global const", "__constant"}), input.name(), group_);
    make_.variables.push_back({"mixed", uint_type});
    text += declaration();
    std::vector<std::string> fields;
    for (const SafeVariable& field : fields_) fields.push_back(initialiser(field));
    text += "struct state s = {" + join(fields, ", ") + "};\n";
    bring_fields("s.");
    for (int count = random_.between(4, 10); count > 0; --count) text += statement({2, true});

    // Up to four lanes of every variable.
    std::vector<std::string> outputs;
    for (const SafeVariable& variable : make_.variables) {
      for (unsigned i = 0; variable.is_writable &&
                           i < std::min(4U, std::max(variable.type.width, variable.elements));
           ++i) {
        outputs.push_back(
            variable.text +
            (variable.elements != 0 ? fmt::format("[{}]", i % variable.elements) : "") +
            (variable.type.is_vector()
                 ? fmt::format(".s{:x}", (i * 5 + names_) % variable.type.width)
                 : ""));
      }
    }
    text += fmt::format("out += gid * {};\n", outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i)
      text += fmt::format("out[{}] = {};\n", i, outputs[i]);

    launch = {.global = {std::max(16U, group_ * random_.pick({1U, 2U}))}, .local = {group_}};
    launch.arguments = {{"out", {.bytes = 8 * launch.global[0] * outputs.size()}},
                        {"in", {.bytes = std::uint64_t{input.bytes()} * input_elements}},
                        {"seed", {.values = {static_cast<long double>(random_.next() >> 32)}}},
                        {"never", {.values = {0}}}};
    for (unsigned i = 0; i < input_elements; ++i) {
      launch.arguments["in"].values.push_back(
          static_cast<long double>(random_.next() >> random_.pick({0, 0, 61})));
    }
    return text + "}\n";
  }

  Random& random_;
  SafeExpressions make_;
  unsigned group_;
  std::vector<SafeVariable> fields_;
  unsigned names_ = 0;
  bool in_kernel_ = false;
};

}  // namespace

TestCase safe_program(Random& random, const Dialect& dialect) {
  const int version = random.chance(0.7) || dialect.versions.empty() ? dialect.default_version()
                                                                     : dialect.versions.back();
  TestCase test{
      .options = with_language_version(random.chance(0.1) ? "-cl-opt-disable" : "", version),
      .depth = Depth::launch};
  ProgramWriter(random, version).write(test);
  return test;
}

}  // namespace clstress::oracles
