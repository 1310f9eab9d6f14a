// The JSON of targets.
#include "core/json.hpp"

namespace clstress {

CLSTRESS_DEFINE_JSON(Dialect, versions, extensions, address_bits, embedded_profile, float_denormals,
                     half_denormals, spirv_versions)
CLSTRESS_DEFINE_JSON(Target, name, platform, device, version, driver_version, platform_version,
                     kind, dialect, back_end_depth, build_id, library, platform_index, device_index,
                     command, environment, wrapper, options, compile_only)

}  // namespace clstress
