#pragma once

#include <agrt/text/span.hpp>
#include <agrt/values/records.hpp>

namespace agrt {

/// Hears of all by which one file of a project can bear on another that does not load it.
class Sharing {
public:
    /// A rule depends on what a named scope has of that name or, for 0, of any.
    virtual void read(const ScopeRecord& scope, int space, NameId name) = 0;
    /// The entry has been put into a kept scope from elsewhere.
    virtual void declared(EntryRecord& entry) = 0;
    /// A rule has changed what was made at that place.
    virtual void changed(Span made) = 0;

protected:
    ~Sharing() = default;
};

} // namespace agrt
