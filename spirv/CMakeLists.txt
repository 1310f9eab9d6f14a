find_package(SPIRV-Headers REQUIRED)
find_library(SPIRV_TOOLS_LIBRARY NAMES libSPIRV-Tools.a SPIRV-Tools REQUIRED)
find_library(SPIRV_OPT_LIBRARY NAMES libSPIRV-Tools-opt.a SPIRV-Tools-opt REQUIRED)

clstress_helper(clstress-spirv ".;edits;lowering" language SPIRV-Headers::SPIRV-Headers
                ${SPIRV_OPT_LIBRARY} ${SPIRV_TOOLS_LIBRARY})
add_dependencies(clstress-parser clstress-spirv)
