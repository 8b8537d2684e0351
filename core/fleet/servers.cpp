#include "servers.h"

#include <boost/math/distributions/normal.hpp>

namespace retryscope::fleet {

const TripLengths& equallyLikelyTrips()
{
    static const TripLengths lengths = [] {
        const boost::math::normal_distribution<float> law(1, 0.2F);
        TripLengths all{};
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = quantile(law, (static_cast<float>(i) + 0.5F) / tripLengths);
        return all;
    }();
    return lengths;
}

} // namespace retryscope::fleet
