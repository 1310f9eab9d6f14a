clstress_library(remedies PUBLIC syntax)
set_target_properties(remedies PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
