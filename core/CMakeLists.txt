find_package(spdlog REQUIRED)
find_library(XXHASH_LIBRARY NAMES libxxhash.a xxhash REQUIRED)

clstress_library(core
  PUBLIC fmt::fmt nlohmann_json::nlohmann_json Threads::Threads
  PRIVATE spdlog::spdlog ${XXHASH_LIBRARY})
set_source_files_properties(installation.cpp PROPERTIES
  COMPILE_DEFINITIONS CLSTRESS_VERSION="${PROJECT_VERSION}")
# The worker links this library too, and must not get spdlog, which brings the system's libstdc++.
set_source_files_properties(log.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
