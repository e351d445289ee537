#include <agrt/primitives/calls.hpp>

namespace agrt::primitive {

void refuseCall(const Check& c, const char* function) {
    const std::string limit =
        c.callDepth == maxCallDepth
            ? std::to_string(maxCallDepth) + " calls inside one another"
            : std::to_string(baseCalls) + " calls, and " + std::to_string(callsForEachByte) + " more for each byte";
    throw LimitExceeded{"the spec's function '" + std::string(function) + "' passes the limit of " + limit};
}

} // namespace agrt::primitive
