// Reading modules: as users save them, and as they get damaged.
#include "core/case_file.hpp"
#include "core/spirv.hpp"
#include "language/constructs.hpp"
#include "language/parser.hpp"
#include "tests/spirv/modules.hpp"
#include "tests/support/workspace.hpp"

namespace clstress::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class SpirvFile : public Workspace {
 protected:
  const std::string text = module_with("OpStore %at %n");
  const std::string binary = spirv_binary(text);
};

std::string big_endian(std::string bytes) {
  for (auto word = bytes.begin(); word != bytes.end(); word += 4) std::reverse(word, word + 4);
  return bytes;
}

TEST_F(SpirvFile, KeepsEveryByteOfABinary) {
  std::string odd = binary;
  odd.replace(8, 8, "\x11\x22\x33\x44\xff\x01\0\0", 8);  // The generator, and a loose bound.
  std::string padded = odd;
  padded[padded.find(std::string("n\0\0\0", 4)) + 3] = 'x';
  for (const std::string& bytes : {odd, big_endian(odd), padded}) {
    const TestCase test = read_case(put("m.spv", bytes));
    EXPECT_THAT(test.source, HasSubstr("OpStore"));
    write_case(at("copy.spv"), test, Durability::cached);
    EXPECT_EQ(read_file(at("copy.spv")), bytes);
  }
}

TEST_F(SpirvFile, ReadsTextAsUsersSaveIt) {
  EXPECT_EQ(binary[5], 0) << "text that names no version gets the least";
  const std::string saved =
      "\xef\xbb\xbf\r\n; caf\xc3\xa9\r\n\r\n" + replace_all(text, "\n", "\r\n");
  EXPECT_EQ(spirv_binary(read_case(put("my folder/M 1.SPVASM", saved)).source), binary);
  EXPECT_EQ(find_kernels({at("my folder")}).size(), 1);
  EXPECT_EQ(spirv_binary("; SPIR-V\r\n; Version: 1.3\r\n" + text)[5], 3);
  EXPECT_EQ(spirv_binary(module_with("%same = OpPtrEqual %bool %at %out"))[5], 4);
}

TEST_F(SpirvFile, NamesWhatIsWrongInOneLine) {
  std::string newer = binary, version = binary;
  newer.replace(24, 2, "\x10\x27");
  version[5] = 9;
  const std::tuple<const char*, std::string, const char*> files[]{
      {"empty.spv", "", "empty.spv is empty"},
      {"header.spv", binary.substr(0, 20), "truncated"},
      {"word.spv", binary.substr(0, 101), "truncated"},
      {"instruction.spv", binary.substr(0, binary.size() - 12), "truncated"},
      {"function.spv", binary.substr(0, binary.size() - 4), "truncated"},
      {"cut.spvasm", text.substr(0, text.find("OpReturn")), "truncated"},
      {"other.spv", std::string("\1\2\3\4\0\0\0\0", 8), "magic number"},
      {"newer.spv", newer, "newer library"},
      {"version.spv", version, "version 1.9"},
      {"large.spv", binary + std::string(most_module_bytes, '\0'), "limit of 8 MiB"},
      {"typo.spvasm", module_with("OpStoer %at %n"), "line 33"},
      {"types.spvasm", module_with("%x = OpFAdd %int %n %n"), "OpFAdd"},
      {"wide.spvasm", std::string("\xff\xfeO\0p\0", 6), "UTF-16"},
      {"shader.spvasm", "OpCapability Shader\nOpMemoryModel Logical GLSL450\n", "Vulkan"}};
  for (const auto& [name, bytes, cause] : files) {
    SCOPED_TRACE(name);
    expect_refusal(run_clstress(Words{"check", put(name, bytes)} + fake_flags()), cause);
  }
  expect_refusal(run_clstress({"mutate", put("m.spv", binary), "-o", at("mutants")}), "SPIR-V");
  put("k.case.json", R"({"spirv_producer": "sh -c id"})");
  expect_refusal(run_clstress({"check", put("k.cl", "")}), "unknown \"spirv_producer\"");
  put("k.case.json", R"({"spirv_passes": ["Oconfig=flags"]})");
  expect_refusal(run_clstress({"check", at("k.cl")}), "unknown pass");
}

TEST_F(SpirvFile, AcceptsWhatTodaysValidatorDoes) {
  const std::string with_struct = replace_all(
      module_with("%s = OpBitcast %to_pair %at\n%first = OpAccessChain %global %s %null"), "%one =",
      "%pair = OpTypeStruct %int %int\n%to_pair = OpTypePointer CrossWorkgroup %pair\n"
      "%null = OpConstantNull %int\n%one =");
  EXPECT_EQ(spirv_text(with_struct, "it"), with_struct);
}

TEST_F(SpirvFile, IsNoFindingOnATargetThatDoesNotClaimIt) {
  const auto outcome = [&](const std::string& module, const std::string& mode, int status) {
    return json_of(Words{"check", put("m.spvasm", module), "--env", "FAKE_ICD_MODE=" + mode} +
                       fake_flags("build:segv@OpenCL.std"),
                   status);
  };
  EXPECT_EQ(outcome(text, "il-extension", 1)["kind"], "crash");
  EXPECT_THAT(outcome(text, "", 0)["message"].dump(), HasSubstr("does not take"));
  EXPECT_THAT(outcome("; Version: 1.4\n" + text, "il-extension", 0)["message"].dump(),
              HasSubstr("is SPIR-V 1.4, and the target takes only 1.0"));
  const Json unclaimed = outcome("OpCapability Pipes\n" + text, "il-extension", 0);
  EXPECT_EQ(unclaimed["verdict"], "crash");
  EXPECT_THAT(unclaimed["hint"].dump(), HasSubstr("capability Pipes"));
}

TEST(SpirvKernels, HaveTheSignaturesOfTheirSource) {
  const std::string source = R"(
    typedef struct __attribute__((packed)) { char c; long l; } Packed;
    typedef struct { float3 v; short s[8]; } Plain;
    int texel(read_only image2d_array_t image) { return read_imageui(image, (int4)(0)).x; }
    __attribute__((reqd_work_group_size(2, 3, 1)))
    kernel void k(global Packed* out, constant half* table, local float4* shared, Plain plain,
                  uchar3 small, read_only image2d_array_t image, sampler_t sampler) {
      for (int i = 0; i < small.x; i++) out->l += clz(texel(image));
    })";
  Parser parser(full_dialect());
  const auto module = parser.parse({.source = compiled(source)});
  const auto program = parser.parse({.source = source});
  const auto described = [](const KernelSignature& kernel) {
    std::string all = kernel.name;
    for (const KernelArgument& one : kernel.arguments) {
      all += fmt::format("\n{} {} {} {} {}:", one.name, name_of(one.kind), one.access,
                         name_of(one.channel), one.kind <= ArgumentKind::local ? one.bytes : 0);
      for (const ScalarField& field : one.fields) all += fmt::format(" {}", field.offset);
    }
    return all;
  };
  EXPECT_EQ(described(module->kernels.at(0)), described(program->kernels.at(0)));
  EXPECT_THAT(module->kernels[0].required_group, ElementsAre(2, 3, 1));
  EXPECT_EQ(module->kernels[0].arguments[5].type, "image2d_array_t");
  EXPECT_THAT(constructs_in(*module), ElementsAre("OpImageRead", "clz", "helper", "loop"));
  EXPECT_THAT(constructs_in(*parser.parse({.source = module_with("%x = OpSDiv %int %n %n")})),
              ElementsAre("OpSDiv"));
}

}  // namespace
}  // namespace clstress::testing
