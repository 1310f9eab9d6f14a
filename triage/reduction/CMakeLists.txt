clstress_library(reduction PUBLIC examiner PRIVATE passes Threads::Threads)
set_target_properties(reduction PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
