clstress_library(store PUBLIC core signatures)
set(found ${PROJECT_SOURCE_DIR}/reports/found)
file(GLOB found_files CONFIGURE_DEPENDS ${found}/*/finding.json ${found}/*/repro.*)
clstress_embed(store found_bugs ${found} ${found_files})
