// The build options of every case that a campaign could give to a compiler.
#pragma once

#include "store/campaign.hpp"

namespace clstress {

// Throws for the first that this user does not trust; see store/trust.hpp.
void refuse_untrusted_options(const Campaign& campaign);

}  // namespace clstress
