#include "ag/resolve/scanning.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ag {
namespace {

using Declared = syntax::Token::Form;

class ScanningResolver {
public:
    ScanningResolver(Vocabulary& vocabulary, Spec& spec, Problems& problems)
        : vocabulary_(vocabulary), spec_(spec), scanning_(spec.scanning), problems_(problems) {}

    void run(const std::vector<syntax::Token>& declarations) {
        for (const syntax::Token& written : declarations)
            if (written.form == Declared::mode && findMode(written.name.text) == absent)
                scanning_.modes.push_back({written.name.text});
        for (const syntax::Token& written : declarations) add(written);
        for (const syntax::Token& written : declarations)
            if (written.form == Declared::subset) addSubset(written);
    }

private:
    void add(const syntax::Token& written) {
        const int mode = written.mode.text.empty() ? mainMode : findMode(written.mode.text);
        switch (written.form) {
        case Declared::named: return addPattern(written, mode);
        case Declared::skip:
        case Declared::nestedSkip:
        case Declared::region:
            return spec_.skips.push_back(
                {written.pattern.text, written.closer.text, written.pattern.where, mode, actionOf(written)});
        case Declared::balancedSkip: return addBalanced(written);
        case Declared::mode: return addBase(written);
        case Declared::guest: return addGuests(written, mode);
        case Declared::soft: return addSoft(written);
        case Declared::split: return addSplit(written);
        case Declared::anyCase: scanning_.ignoresCase = true; return;
        case Declared::layout: return addLayout(written);
        case Declared::reserved:
        case Declared::subset:
        case Declared::nameClass:
        case Declared::classify:
        case Declared::ofLayout: return;
        }
    }

    void refuse(const Location& where, std::string message) { problems_.error(where, "misplaced", std::move(message)); }

    /// One that the scanner gives, or `absent` after a report.
    int tokenOf(const syntax::Symbol& symbol) {
        if (symbol.form == syntax::Symbol::Form::literal) return vocabulary_.literal(symbol.word);
        return scannedToken(symbol.word);
    }

    int scannedToken(const syntax::Word& name) {
        const int token = vocabulary_.namedTokens().require(name, problems_);
        if (token == absent || spec_.tokens[token].form == Token::Form::pattern) return token;
        refuse(name.where, fmt::format("'{}' has no pattern of its own, so it cannot stand here", name.text));
        return absent;
    }

    std::vector<int> tokensOf(const std::vector<syntax::Symbol>& symbols) {
        std::vector<int> tokens;
        for (const syntax::Symbol& symbol : symbols)
            if (const int token = tokenOf(symbol); token != absent) tokens.push_back(token);
        return tokens;
    }

    [[nodiscard]] int findMode(const std::string& name) const {
        const auto found = std::ranges::find(scanning_.modes, name, &Mode::name);
        return found == scanning_.modes.end() ? absent : static_cast<int>(found - scanning_.modes.begin());
    }

    int requireMode(const syntax::Word& name) {
        if (const int mode = findMode(name.text); mode != absent) return mode;
        agrt::Spelling spelling(name.text);
        for (const Mode& mode : scanning_.modes) spelling.consider(mode.name);
        problems_.misspelt(name.where, "unknown-name", fmt::format("unknown mode '{}'", name.text), spelling);
        return absent;
    }

    ModeAction actionOf(const syntax::Token& written) {
        using enum agrt::ModeChange;
        if (written.clauses.empty() || written.clauses.back().keyword.text == "named") return {};
        const auto& [verb, objects] = written.clauses.back();
        if (verb.text == "pop") return {pop};
        const int mode = requireMode(objects.front().word);
        return {written.form == Declared::region ? region : verb.text == "push" ? push : replace, mode};
    }

    void addBase(const syntax::Token& written) {
        if (written.symbols.empty()) return;
        const syntax::Word& name = written.symbols.front().word;
        const int mode = findMode(written.name.text);
        const int base = requireMode(name);
        for (int ancestor = base; ancestor != absent; ancestor = scanning_.modes[ancestor].base)
            if (ancestor == mode)
                return problems_.error(name.where, "cycle",
                                       fmt::format("the mode '{}' extends itself", written.name.text));
        int& known = scanning_.modes[mode].base;
        if (known != absent && known != base)
            return refuse(name.where, fmt::format("the mode '{}' already extends another", written.name.text));
        known = base;
    }

    void addGuests(const syntax::Token& written, int mode) {
        std::vector<Mode::Guest>& guests = scanning_.modes[mode].guests;
        for (const syntax::Symbol& symbol : written.symbols) {
            const int token = tokenOf(symbol);
            if (const auto known = std::ranges::find(guests, token, &Mode::Guest::token); known != guests.end())
                problems_.error(symbol.where, "duplicate-name", "this mode already lists this token",
                                {{known->where, "it is listed here"}});
            else if (token != absent)
                guests.push_back({token, actionOf(written), symbol.where});
        }
    }

    void addPattern(const syntax::Token& written, int mode) {
        Token& token = spec_.tokens[vocabulary_.namedTokens().find(written.name.text)];
        if (token.where != written.pattern.where) return;
        token.mode = mode;
        token.action = actionOf(written);
        if (written.clauses.empty() || written.clauses.front().keyword.text != "named") return;
        const std::vector<syntax::Symbol>& words = written.clauses.front().symbols;
        const syntax::Word& part = words.back().word;
        token.naming = {.group = part.text == "text" ? "" : part.text, .where = part.where};
        if (words.size() == 1) return;
        const syntax::Word& function = words.front().word;
        token.naming.letters = function.text == "lower" ? agrt::Naming::Case::lower : agrt::Naming::Case::upper;
        if (function.text != "lower" && function.text != "upper")
            problems_.error(function.where, "unknown-name", "a name can only be put in 'lower' or 'upper' case");
    }

    void addBalanced(const syntax::Token& written) {
        std::vector<std::string> words;
        for (const syntax::Clause& clause : written.clauses) {
            for (const syntax::Symbol& symbol : clause.symbols) {
                if (symbol.form != syntax::Symbol::Form::literal)
                    refuse(symbol.where, "write the word in single quotes");
                words.push_back(symbol.word.text);
            }
        }
        if (words[0] == words[1])
            refuse(written.clauses.front().symbols.back().where, "the closer must differ from the opener");
        tokensOf(written.clauses.front().symbols);
        for (const int token : tokensOf(written.symbols)) scanning_.balancedSkips.push_back({token, words});
    }

    void letStandFor(int token, int other, const Location& where) {
        const int known = spec_.tokens[token].standsFor;
        const bool isChain = token == other || spec_.tokens[other].standsFor != absent ||
                             std::ranges::count(spec_.tokens, token, &Token::standsFor) != 0;
        if (isChain || (known != absent && known != other))
            return refuse(where, "a token can stand for only one other, which stands for none");
        spec_.tokens[token].standsFor = other;
    }

    void addSoft(const syntax::Token& written) {
        const int name = scannedToken(written.name);
        for (const syntax::Symbol& symbol : written.symbols)
            if (const int token = tokenOf(symbol); token != absent && name != absent)
                letStandFor(token, name, symbol.where);
    }

    void addSplit(const syntax::Token& written) {
        for (const syntax::Symbol& symbol : written.symbols) {
            const std::string& text = symbol.word.text;
            if (text.size() < 2 || !std::ranges::all_of(text, [](char each) { return each > ' ' && each <= '~'; })) {
                refuse(symbol.where, "only a literal of two or more ASCII signs can be split");
                continue;
            }
            const int whole = tokenOf(symbol);
            letStandFor(whole, vocabulary_.literal({text.substr(0, 1), symbol.where}), symbol.where);
            std::vector<int> pieces;
            for (const char each : text.substr(1))
                pieces.push_back(laterPiece({std::string(1, each), symbol.where}, whole));
            spec_.tokens[whole].laterPieces = std::move(pieces);
        }
    }

    /// Each split token has its own, since an operand finds its precedence from the token just before it.
    int laterPiece(const syntax::Word& text, int whole) {
        const int literal = vocabulary_.literal(text);
        const auto isIt = [&](const Token& token) { return token.pieceOf == whole && token.standsFor == literal; };
        const auto index = static_cast<int>(std::ranges::find_if(spec_.tokens, isIt) - spec_.tokens.begin());
        if (index == sizeOf(spec_.tokens))
            spec_.tokens.push_back({.form = Token::Form::special,
                                    .name = text.text,
                                    .description = spec_.tokens[literal].description,
                                    .where = text.where,
                                    .standsFor = literal,
                                    .pieceOf = whole});
        return index;
    }

    void addSubset(const syntax::Token& written) {
        const int whole = tokenOf(written.symbols.front());
        if (whole == absent) return;
        std::vector<int> members{whole};
        for (int token = 0; token < sizeOf(spec_.tokens); ++token)
            if (spec_.tokens[token].standsFor == whole) members.push_back(token);
        for (const syntax::Symbol& symbol : written.clauses.front().symbols)
            if (const int token = tokenOf(symbol);
                token != absent && (token == whole || std::erase(members, token) == 0))
                refuse(symbol.where,
                       fmt::format("no 'soft' declaration lets this stand for '{}'", spec_.tokens[whole].name));
        spec_.tokens[vocabulary_.namedTokens().find(written.name.text)].members = std::move(members);
    }

    void addLayout(const syntax::Token& written) {
        LineRules& layout = scanning_.layout;
        const std::vector<syntax::Symbol>& own = written.symbols;
        if (layout.tokens.exist()) return refuse(own.front().where, "the spec already has a layout");
        if (own.size() != 1 && own.size() != 3)
            return refuse(own.back().where, "a layout names the end of a line, or that, an indent and a dedent");
        const auto kind = [&](const syntax::Symbol& symbol) {
            const bool isLiteral = symbol.form == syntax::Symbol::Form::literal;
            return static_cast<agrt::TokenKind>(isLiteral ? tokenOf(symbol)
                                                          : vocabulary_.namedTokens().find(symbol.word.text));
        };
        layout.tokens = own.size() == 1 ? agrt::LineTokens{kind(own[0])}
                                        : agrt::LineTokens{kind(own[0]), kind(own[1]), kind(own[2])};
        if (written.pattern.where.source != nullptr) {
            layout.tokens.joiner = static_cast<agrt::TokenKind>(spec_.tokens.size());
            spec_.tokens.push_back({.form = Token::Form::pattern,
                                    .name = "joining",
                                    .pattern = written.pattern.text,
                                    .description = "a joined line",
                                    .where = written.pattern.where});
        }
        for (const auto& [word, symbols] : written.clauses) {
            const bool arePairs = word.text == "outside" || word.text == "inside";
            std::vector<int>& list = word.text == "after"     ? layout.after
                                     : word.text == "unless"  ? layout.unless
                                     : word.text == "outside" ? layout.outside
                                                              : layout.inside;
            for (const int token : arePairs ? bracketsOf(word, symbols) : tokensOf(symbols)) list.push_back(token);
        }
    }

    std::vector<int> bracketsOf(const syntax::Word& clause, const std::vector<syntax::Symbol>& symbols) {
        std::vector<int> tokens = tokensOf(symbols);
        if (tokens.size() != symbols.size()) return {};
        const auto isNew = [&](int token) { return brackets_.insert(token).second; };
        if (tokens.size() % 2 == 0 && std::ranges::all_of(tokens, isNew)) return tokens;
        refuse(clause.where,
               fmt::format("'{}' takes pairs of an opener and a closer, and no token twice", clause.text));
        return {};
    }

    Vocabulary& vocabulary_;
    Spec& spec_;
    Scanning& scanning_;
    Problems& problems_;
    std::set<int> brackets_;
};

} // namespace

void resolveScanning(const syntax::Spec& written, Vocabulary& vocabulary, Spec& spec, Problems& problems) {
    ScanningResolver(vocabulary, spec, problems).run(written.tokens);
}

} // namespace ag
