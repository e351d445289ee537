#pragma once

#include <agrt/lex/lexicon.hpp>

#include <string>
#include <vector>

namespace ag::lexer {

struct Delimiters {
    std::string opener;
    std::string closer;

    friend bool operator==(const Delimiters&, const Delimiters&) = default;
};

/// Owns the tables of an agrt::Lexicon, which describes them.
struct Automaton {
    std::vector<std::uint8_t> byteClasses;
    std::vector<agrt::LexState> transitions;
    std::vector<agrt::Match> matches;
    agrt::LexState firstInComment = 0;
    agrt::LexState firstEntry = 0;
    std::vector<Delimiters> comments;
    agrt::LexState skipEntries = 0;
};

} // namespace ag::lexer
