#pragma once

#include "ag/resolve/resolve.hpp"

namespace ag {

/// Fills in a spec's tokens, skips and precedence levels.
class Vocabulary {
public:
    Vocabulary(const syntax::Spec& written, Spec& spec, Problems& problems);

    [[nodiscard]] const NameIndex& namedTokens() const { return namedTokens_; }
    /// The token of a literal, which its first use makes.
    int literal(const syntax::Word& text);
    /// The level that `prec` names.
    int levelOf(const syntax::Symbol& symbol);
    /// Call it after the last production.
    void warnOfUnusedLevels();

private:
    struct Ranked {
        int level;
        Location where;
        bool used = false;
    };

    void addToken(const syntax::Token& written);
    void addNamed(const syntax::Word& name, const std::string& description, const syntax::Word* pattern);
    void addLevel(const syntax::Precedence& line);
    int levelToJoin(const syntax::Precedence& line);
    int useLevel(const std::string& spelling);

    Spec& spec_;
    Problems& problems_;
    NameIndex namedTokens_{"token"};
    std::map<std::string, int> literals_;
    std::map<std::string, Ranked> ranks_; ///< By spelling: a literal has its quotes.
};

} // namespace ag
