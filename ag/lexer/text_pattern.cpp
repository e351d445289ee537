#include "ag/lexer/text_pattern.hpp"

#include "ag/lexer/dfa.hpp"
#include "ag/lexer/parse_pattern.hpp"

namespace ag::lexer {

std::optional<TextPattern> compileTextPattern(const syntax::Word& written, Problems& problems) {
    const auto& [source, span] = written.where;
    try {
        const std::vector<Branch> branches = parsePattern(written.text).branches;
        const Branch& only = branches.front();
        if (branches.size() > 1 || only.anchor != agrt::Anchor::anywhere || only.closer || only.ahead)
            throw BadPattern{{0, span.size()},
                             "only a token's pattern can have an anchor, a look-ahead or a repeated group; "
                             "'is' matches the whole text"};
        Nfa nfa = buildNfa({&only.regex, 1});
        nfa.modes = {{0}};
        nfa.commits = {false};
        const Dfa dfa = determinize(nfa);
        TextPattern pattern{written.text,
                            {dfa.byteClasses.begin(), dfa.byteClasses.end()},
                            {dfa.transitions.begin(), dfa.transitions.end()},
                            {},
                            dfa.starts.front()};
        for (const std::vector<int>& rules : dfa.accepted) pattern.accepts.push_back(rules.empty() ? 0 : 1);
        return pattern;
    } catch (const BadPattern& bad) {
        problems.error({source, {span.begin + bad.span.begin, span.begin + bad.span.end}}, bad.code, bad.message);
    } catch (const TooLarge& excess) {
        problems.error(written.where, "limit", "this pattern " + excess.message);
    }
    return std::nullopt;
}

} // namespace ag::lexer
