#pragma once

#include "ag/model/sort.hpp"
#include "ag/parse/syntax.hpp"
#include "ag/resolve/problems.hpp"

#include <agrt/diagnostics/spelling.hpp>

#include <map>

namespace ag {

/// The names of one kind of thing, each with its index in the model.
class NameIndex {
public:
    /// `kind` is what messages call the thing: "attribute".
    explicit NameIndex(std::string kind) : kind_(std::move(kind)) {}

    /// Reports a name that is taken, and then keeps the first.
    bool add(const syntax::Word& name, int index, Problems& problems);
    /// Reports the name if it is taken here, for kinds that cannot share a name.
    bool isFree(const syntax::Word& name, Problems& problems) const;
    /// The index, or `absent`.
    [[nodiscard]] int find(std::string_view name) const;
    /// The same, with a report if it is absent.
    int require(const syntax::Word& name, Problems& problems) const;
    void offerTo(agrt::Spelling& spelling) const;

private:
    struct Named {
        int index;
        agrt::Location where;
    };
    std::string kind_;
    std::map<std::string, Named, std::less<>> names_;
};

} // namespace ag
