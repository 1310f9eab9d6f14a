#include "generators/echo_kernels.hpp"

#include <algorithm>
#include <map>

#include "core/text.hpp"
#include "language/numeric.hpp"

namespace clstress::generators {
namespace {

// Most of a build is a fixed cost.
constexpr std::size_t kernels_in_a_program = 12;

constexpr std::string_view struct_definitions =
    "struct tiny { uchar bytes[3]; };\n"
    "struct padded { char first; long wide; short last; };\n"
    "struct inner { short tag; float3 v; };\n"
    "struct nested { char first; struct inner inner; struct tiny tail; };\n";

EchoedType numeric_type(const std::string& name) {
  const Numeric type = *numeric_of(name);
  EchoedType echoed{.declared = name, .bytes = type.bytes()};
  for (unsigned lane = 0; lane < type.width; ++lane) {
    echoed.scalars.emplace_back(type.scalar().name(),
                                type.is_vector() ? fmt::format(".s{:x}", lane) : "");
  }
  return echoed;
}

std::vector<EchoedType> types_for(const Dialect& dialect) {
  std::vector<EchoedType> types;
  for (const char* name : {"float3", "char3", "short3", "long3", "char", "short", "int", "long",
                           "float", "uchar2", "float4", "short8", "long16"}) {
    types.push_back(numeric_type(name));
  }
  if (dialect.has("cl_khr_fp64"))
    types.insert(types.end(), {numeric_type("double"), numeric_type("double3")});
  constexpr ArgumentKind value = ArgumentKind::value;
  types.insert(
      types.end(),
      {{"struct tiny",
        value,
        3,
        {{"uchar", ".bytes[0]"}, {"uchar", ".bytes[1]"}, {"uchar", ".bytes[2]"}}},
       {"struct padded", value, 24, {{"char", ".first"}, {"long", ".wide"}, {"short", ".last"}}},
       {"struct nested",
        value,
        64,
        {{"char", ".first"},
         {"short", ".inner.tag"},
         {"float", ".inner.v.x"},
         {"float", ".inner.v.y"},
         {"float", ".inner.v.z"},
         {"uchar", ".tail.bytes[0]"},
         {"uchar", ".tail.bytes[1]"},
         {"uchar", ".tail.bytes[2]"}}},
       {"__global const uint*", ArgumentKind::global, 8, {{"uint", "[0]"}, {"uint", "[1]"}}},
       {"__constant uint*", ArgumentKind::constant, 8, {{"uint", "[0]"}, {"uint", "[1]"}}},
       {"volatile __local uint*", ArgumentKind::local, 8, {{"uint", "[0]"}, {"uint", "[1]"}}}});
  // Before 1.2 no image can be read without a sampler, which would make each pair a triple.
  if (dialect.has("__opencl_c_images") && dialect.has_version(120)) {
    types.insert(types.end(), {{"__read_only image2d_t", ArgumentKind::image},
                               {"__read_only image3d_t", ArgumentKind::image},
                               {"__write_only image2d_t", ArgumentKind::image},
                               {"sampler_t", ArgumentKind::sampler}});
  }
  return types;
}

class EchoWriter {
 public:
  EchoWriter(TestCase& test, std::string kernel) : test_(test), kernel_(std::move(kernel)) {}

  void write(const std::vector<const EchoedType*>& types, std::size_t output_position) {
    std::vector<std::string> samplers;
    for (const EchoedType* type : types) {
      const std::string name = add(*type);
      if (type->kind == ArgumentKind::sampler) samplers.push_back(name);
    }
    if (!samplers.empty() && image_.empty()) add({"__read_only image2d_t", ArgumentKind::image});
    // Just outside the image, one that clamps to the border reads 0, and the other the texel.
    for (std::size_t i = 0; i < samplers.size(); ++i) {
      if (i % 2 == 1) given(samplers[i]).values = {1};
      echo(fmt::format("read_imageui({}, {}, (int2)(20, 0)).x", image_, samplers[i]));
    }
    parameters_.at(output_position).insert(0, "__global ulong* out, ");
    given("out") = {.values = {0xdead}, .bytes = 8 * outputs_};
    test_.source += fmt::format("\n__kernel void {}({}) {{\n{}{}}}\n", kernel_,
                                join(parameters_, ", "), stores_, echoes_);
  }

 private:
  ArgumentValue& given(const std::string& name) {
    return test_.launch.arguments[kernel_ + "." + name];
  }
  void echo(const std::string& expression) {
    echoes_ += fmt::format("  out[{}] = {};\n", outputs_++, expression);
  }

  // Distinct within a kernel as far as the type allows, and with no byte of an integer zero.
  long double next_value(const Numeric& type) {
    const std::uint64_t serial = ++values_;
    if (type.is_float()) return static_cast<long double>(serial) * 17 + 0.3125L;
    const std::uint64_t bytes = 0x3132333435363700 + (serial / 120 << 8) + serial % 120 + 1;
    return static_cast<long double>(bytes & ~0ULL >> (64 - type.bits));
  }

  std::string add(const EchoedType& type) {
    std::string name = fmt::format("a{}", parameters_.size());
    parameters_.push_back(type.declared + " " + name);
    if (type.kind == ArgumentKind::image) add_image(type, name);
    for (const auto& [scalar, path] : type.scalars) {
      const Numeric numeric = *numeric_of(scalar);
      const long double value = next_value(numeric);
      if (type.kind == ArgumentKind::local) {
        stores_ += fmt::format("  {}{} = {}u;\n", name, path, static_cast<std::uint64_t>(value));
      } else {
        given(name).values.push_back(value);
      }
      if (type.kind != ArgumentKind::value) given(name).bytes = type.bytes;
      echo(numeric.is_float()
               ? fmt::format("as_{}({}{})", numeric.bits == 64 ? "ulong" : "uint", name, path)
               : name + path);
    }
    return name;
  }

  void add_image(const EchoedType& type, const std::string& name) {
    echo(fmt::format("get_image_width({})", name));
    if (!type.declared.starts_with("__read_only")) return;
    for (int channel = 0; channel < 4; ++channel)
      given(name).values.push_back(next_value(uint_type));
    const bool is_flat = contains(type.declared, "2d");
    echo(fmt::format("read_imageui({}, {}).y", name,
                     is_flat ? "(int2)(1, 2)" : "(int4)(1, 2, 3, 0)"));
    if (is_flat) image_ = name;
  }

  TestCase& test_;
  std::string kernel_;
  std::vector<std::string> parameters_;
  std::string stores_;
  std::string echoes_;
  std::string image_;
  std::uint64_t outputs_ = 0;
  std::uint64_t values_ = 0;
};

}  // namespace

EchoKernels::EchoKernels(const Dialect& dialect) : dialect_(dialect), types_(types_for(dialect)) {
  // Images and structs get programs of their own, as some drivers fail any program that has one.
  std::array<std::vector<List>, 3> open;
  const auto shelf_of = [&](std::size_t type) {
    return types_[type].kind >= ArgumentKind::image    ? 2
           : contains(types_[type].declared, "struct") ? 1
                                                       : 0;
  };
  for (std::size_t first = 0; first < types_.size(); ++first) {
    for (std::size_t second = 0; second < types_.size(); ++second) {
      std::vector<List>& program = open.at(std::max(shelf_of(first), shelf_of(second)));
      program.push_back({first, second});
      if (program.size() == kernels_in_a_program) programs_.push_back(std::exchange(program, {}));
    }
  }
  std::ranges::copy_if(open, std::back_inserter(programs_),
                       [](const auto& program) { return !program.empty(); });
  // First what has broken drivers before: a float3, then an image.
  std::ranges::stable_partition(programs_, [&](const std::vector<List>& program) {
    return program[0][0] == 0 && types_[program[0][1]].kind == ArgumentKind::image;
  });
  std::ranges::reverse(programs_);
}

// Up to the limits that every device of the full profile has at least.
EchoKernels::List EchoKernels::long_list(Random& random) const {
  constexpr unsigned most_bytes = 1024 - 16;  // Minus the output and a sampler's image.
  constexpr unsigned most_of_a_binding = 7;
  const auto length = static_cast<std::size_t>(random.chance(0.7) ? random.between(3, 12)
                                                                  : random.between(13, 120));
  const bool has_images = random.chance(0.5);
  const unsigned largest = length > 30 && random.chance(0.5) ? 8 : most_bytes;
  std::map<ArgumentKind, unsigned> counts;
  unsigned bytes = 0;
  List list;
  for (std::size_t draw = 0; draw < 4 * length && list.size() < length; ++draw) {
    const std::size_t index = random.below(types_.size());
    const EchoedType& type = types_[index];
    const bool is_binding = type.kind == ArgumentKind::constant || type.kind >= ArgumentKind::image;
    // A driver may align each argument to its size.
    const unsigned end = (bytes + type.bytes - 1) / type.bytes * type.bytes + type.bytes;
    if (end > most_bytes || type.bytes > largest ||
        (type.kind >= ArgumentKind::image && !has_images))
      continue;
    if (is_binding && ++counts[type.kind] > most_of_a_binding) continue;
    bytes = end;
    list.push_back(index);
  }
  if (list.empty()) list.push_back(0);
  return list;
}

TestCase EchoKernels::next(Random& random) {
  const bool has_pairs = !programs_.empty();
  const std::vector<List> lists =
      has_pairs ? programs_.back() : std::vector{long_list(random), long_list(random)};
  if (has_pairs) programs_.pop_back();

  TestCase test{.depth = Depth::launch,
                .launch = {.global = {1}, .local = {1}},
                .origin = "a generated kernel that copies its arguments"};
  for (std::size_t i = 0; i < lists.size(); ++i) {
    std::vector<const EchoedType*> types;
    for (const std::size_t index : lists[i]) types.push_back(&types_[index]);
    EchoWriter(test, fmt::format("echo{}", i))
        .write(types, has_pairs ? 0 : random.below(types.size()));
  }
  if (contains(test.source, "struct")) test.source.insert(0, struct_definitions);
  if (contains(test.source, "double"))
    test.source.insert(0, "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n");
  // PoCL 7 declares the image functions only under its newest version.
  const int version =
      contains(test.source, "image") ? dialect_.versions.back() : dialect_.default_version();
  test.options = with_language_version("", version);
  return test;
}

}  // namespace clstress::generators
