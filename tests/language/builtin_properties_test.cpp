#include "language/builtin_properties.hpp"

#include <gmock/gmock.h>

#include "language/parser.hpp"

namespace clstress {
namespace {

BuiltinProperties properties_of(std::string_view name) {
  const BuiltinProperties* found = find_builtin_properties(name);
  EXPECT_NE(found, nullptr) << name;
  return found != nullptr ? *found : BuiltinProperties{};
}

TEST(BuiltinTable, HasEveryFunctionThatClangDeclares) {
  Parser parser(full_dialect());
  for (const int version : {120, 300}) {
    std::vector<std::string> missing;
    ASSERT_GT(parser.builtins(version).size(), 900U);
    for (const Builtin& builtin : parser.builtins(version)) {
      if (!builtin.of_compiler && find_builtin_properties(builtin.name) == nullptr) {
        missing.push_back(builtin.name);
      }
    }
    EXPECT_THAT(missing, ::testing::IsEmpty());
  }
}

TEST(BuiltinTable, KnowsFamiliesAndNoOtherNames) {
  EXPECT_EQ(properties_of("vstorea_half4_rtz").category, BuiltinCategory::vector_store);
  EXPECT_EQ(properties_of("convert_int4_rte").domain, ArgumentDomain::fits_result);
  EXPECT_EQ(properties_of("convert_int4_sat_rte").domain, ArgumentDomain::all);
  EXPECT_EQ(properties_of("atomic_fetch_or_explicit").atomic, AtomicOperation::bit_or);
  for (const char* name : {"", "sine", "get_pixel", "atomic_add_float", "__builtin_clz"}) {
    EXPECT_EQ(find_builtin_properties(name), nullptr) << name;
  }
}

TEST(BuiltinTable, GivesLimitsByTypeAndProfile) {
  const UlpLimits root = properties_of("sqrt").ulps;
  EXPECT_EQ(root.limit(4, false), 3);
  EXPECT_EQ(root.limit(8, false), 0);
  EXPECT_EQ(root.limit(2, false), 1.5);
  EXPECT_EQ(root.limit(4, true), 4);
  EXPECT_EQ(properties_of("native_sin").accuracy, Accuracy::implementation_defined);
}

TEST(BuiltinTable, SaysWhichAtomicsCommute) {
  EXPECT_TRUE(commutes(properties_of("atomic_fetch_add").atomic));
  EXPECT_FALSE(commutes(properties_of("atom_xchg").atomic));
  EXPECT_FALSE(commutes(properties_of("atomic_compare_exchange_weak_explicit").atomic));
  EXPECT_TRUE(commute(AtomicOperation::add, AtomicOperation::decrement));
  EXPECT_FALSE(commute(AtomicOperation::min, AtomicOperation::max));
}

TEST(BuiltinTable, SaysWhoMustReachACall) {
  EXPECT_EQ(properties_of("async_work_group_copy").collective, CollectiveScope::work_group);
  EXPECT_EQ(properties_of("sub_group_broadcast").collective, CollectiveScope::sub_group);
  EXPECT_EQ(properties_of("sub_group_broadcast_first").collective, CollectiveScope::none);
  EXPECT_EQ(properties_of("mem_fence").collective, CollectiveScope::none);
}

TEST(BuiltinTable, MarksWhatMostKernelsCall) {
  for (const char* name : {"get_global_id", "vload4", "as_int", "barrier", "printf"}) {
    EXPECT_TRUE(properties_of(name).is_ubiquitous) << name;
  }
  for (const char* name : {"get_image_width", "get_kernel_work_group_size", "clz"}) {
    EXPECT_FALSE(properties_of(name).is_ubiquitous) << name;
  }
}

}  // namespace
}  // namespace clstress
