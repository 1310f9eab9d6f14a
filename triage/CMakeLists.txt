clstress_library(workarounds FOLDERS workarounds PUBLIC language)
set_target_properties(workarounds PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
clstress_library(triage PUBLIC oracles store workarounds PRIVATE diagnosis reducer reports)
