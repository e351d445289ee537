#include "tests/ag/grammar/random_grammar.hpp"

#include <fmt/format.h>

namespace ag::grammar {
namespace {

class GrammarMaker {
public:
    explicit GrammarMaker(std::mt19937& random)
        : random_(random), nonterminals_(2 + below(4)), tokens_(2 + below(5)), isExtended_(below(2) == 0) {}

    RandomGrammar run() {
        RandomGrammar grammar{"", "%%\n"};
        for (int nonterminal = 0; nonterminal < nonterminals_; ++nonterminal) {
            add(grammar, both(fmt::format("{:c} :", 'A' + nonterminal)));
            for (int left = 1 + below(3); left > 0; --left) {
                for (int length = below(10) == 0 ? 0 : 1 + below(4); length > 0; --length) add(grammar, item());
                add(grammar, both(left > 1 ? " |" : " ;\n"));
            }
        }
        grammar.bison += helpers_;
        return grammar;
    }

private:
    static RandomGrammar both(const std::string& text) { return {text, text}; }

    static void add(RandomGrammar& grammar, const RandomGrammar& more) {
        grammar.spec += more.spec;
        grammar.bison += more.bison;
    }

    RandomGrammar token() { return both(fmt::format(" '{:c}'", 'a' + below(tokens_))); }

    RandomGrammar symbol() {
        if (below(5) < 3) return token();
        const char name = char('A' + below(nonterminals_));
        return {fmt::format(" {}{}", name, ++count_), fmt::format(" {}", name)};
    }

    RandomGrammar item() {
        RandomGrammar body = symbol();
        if (!isExtended_ || below(4) != 0) return body;
        if (below(2) == 0) add(body, symbol());
        const RandomGrammar other = token();
        const std::pair<std::string_view, std::string_view> forms[] = {{" ({0})?", " | {0}"},
                                                                       {" ({0})*", " | {2} {0}"},
                                                                       {" ({0})+", "{0} | {2} {0}"},
                                                                       {" (({0}) % {1})", "{0} | {2} {1} {0}"},
                                                                       {" ({0} | {1})", "{0} | {1}"}};
        const auto [spec, bison] = forms[below(5)];
        const std::string name = fmt::format(" helper{}", ++count_);
        helpers_ += name + " :" + fmt::format(fmt::runtime(bison), body.bison, other.bison, name) + " ;\n";
        return {fmt::format(fmt::runtime(spec), body.spec, other.spec), name};
    }

    int below(int limit) { return int(random_() % limit); }

    std::mt19937& random_;
    int nonterminals_;
    int tokens_;
    bool isExtended_;
    int count_ = 0;
    std::string helpers_;
};

} // namespace

RandomGrammar makeRandomGrammar(std::mt19937& random) { return GrammarMaker(random).run(); }

} // namespace ag::grammar
