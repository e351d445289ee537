#pragma once

#include <agrt/values/node_ref.hpp>

#include <string_view>
#include <utility>

namespace agrt {

class SkippedText;

/// How rules reach the other files of a project. A project's files lie one after another in one text, so a position
/// tells its file.
class Files {
public:
    enum class Loading {
        whole,  ///< The file is checked first, so it may not lead back to the one that loads it.
        lazily, ///< It is parsed, and each of its rules runs when it is needed.
    };

    /// The node of the file's start symbol. Failures are reported at `blamed`.
    virtual NodeRef load(std::string_view path, Loading loading, Span here, Span blamed) = 0;
    [[nodiscard]] virtual std::string_view pathAt(std::uint32_t position) const = 0;
    [[nodiscard]] virtual bool areTogether() const = 0;
    /// That of the position's file, and the offset there.
    virtual std::pair<SkippedText&, std::uint32_t> skippedAt(std::uint32_t position) = 0;
    /// Parses a child that was passed over in another file than the one whose tokens are at hand.
    virtual void parseElsewhere(NodeRef child) = 0;

    // The scope that the start symbol opens, which files that are checked together share.
    virtual Scope openTop(std::uint32_t begin) = 0;
    virtual void closeTop(Scope scope) = 0;

protected:
    ~Files() = default;
};

} // namespace agrt
