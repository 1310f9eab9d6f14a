clstress_library(passes FOLDERS passes PUBLIC language)
clstress_library(reducer PUBLIC oracles PRIVATE mutators passes Threads::Threads)
set_target_properties(passes reducer PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
