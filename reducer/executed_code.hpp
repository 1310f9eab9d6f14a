// Passes that list their opportunities from a run of the reference executor.
#pragma once

#include "reducer/reducer.hpp"

namespace clstress::reduction {

// if (n < 0) a(); else b();  ->  b();        The statements that no work-item reaches.
passes::Pass unexecuted_code(Reducer& reducer);

// int x = y * width + 1;  ->  int x = 641;        Expressions that have one value in the launch.
passes::Pass known_values(Reducer& reducer);

}  // namespace clstress::reduction
