#include "ag/resolve/vocabulary.hpp"

#include "ag/resolve/scanning.hpp"

#include <fmt/format.h>

#include <array>

namespace ag {
namespace {

std::string inQuotes(const std::string& text) { return "'" + text + "'"; }

std::string spellingOf(const syntax::Symbol& symbol) {
    return symbol.form == syntax::Symbol::Form::literal ? inQuotes(symbol.word.text) : symbol.word.text;
}

Associativity associativityOf(const syntax::Precedence& line) {
    const std::string& word = line.associativity.text;
    return word == "left" ? Associativity::left : word == "right" ? Associativity::right : Associativity::nonassoc;
}

} // namespace

Vocabulary::Vocabulary(const syntax::Spec& written, Spec& spec, Problems& problems) : spec_(spec), problems_(problems) {
    spec_.tokens.push_back({.form = Token::Form::special, .name = "endOfFile", .description = "the end of the file"});
    spec_.tokens.push_back({.form = Token::Form::special, .name = "invalidToken", .description = "an invalid token"});
    for (const auto& line : written.precedences) addLevel(line);
    for (const auto& token : written.tokens) addToken(token);
    resolveScanning(written, *this, spec, problems);
}

void Vocabulary::addToken(const syntax::Token& written) {
    using Form = syntax::Token::Form;
    const std::string& description = written.description.text.empty() ? written.name.text : written.description.text;
    if (written.form == Form::reserved) literal(written.pattern);
    if (written.form == Form::named) addNamed(written.name, description, &written.pattern);
    if (written.form == Form::subset || written.form == Form::nameClass) addNamed(written.name, description, nullptr);
    if (written.form != Form::layout) return;
    constexpr std::array descriptions{"the end of the line", "an indented block", "the end of the block"};
    for (std::size_t i = 0; i < written.symbols.size(); ++i)
        if (written.symbols[i].form == syntax::Symbol::Form::name)
            addNamed(written.symbols[i].word, descriptions[i % descriptions.size()], nullptr);
}

void Vocabulary::addNamed(const syntax::Word& name, const std::string& description, const syntax::Word* pattern) {
    if (!namedTokens_.add(name, sizeOf(spec_.tokens), problems_)) return;
    spec_.tokens.push_back({.form = pattern ? Token::Form::pattern : Token::Form::special,
                            .name = name.text,
                            .pattern = pattern ? pattern->text : "",
                            .description = description,
                            .precedence = useLevel(name.text),
                            .where = pattern ? pattern->where : name.where});
}

int Vocabulary::literal(const syntax::Word& text) {
    const auto [known, isNew] = literals_.emplace(text.text, sizeOf(spec_.tokens));
    if (isNew)
        spec_.tokens.push_back({.name = text.text,
                                .description = inQuotes(text.text),
                                .precedence = useLevel(inQuotes(text.text)),
                                .where = text.where});
    return known->second;
}

int Vocabulary::levelToJoin(const syntax::Precedence& line) {
    int level = 0;
    for (const syntax::Symbol& symbol : line.symbols) {
        const auto earlier = ranks_.find(spellingOf(symbol));
        if (earlier == ranks_.end()) continue;
        const auto refuse = [&](std::string_view why) {
            problems_.error(symbol.where, "precedence", fmt::format("{} already has {}", earlier->first, why),
                            {{earlier->second.where, "it is listed here"}});
        };
        if (level != 0 && level != earlier->second.level) {
            refuse("another level than the one that this line joins");
            continue;
        }
        level = earlier->second.level;
        if (spec_.levels[level - 1] != associativityOf(line)) refuse("another associativity");
    }
    return level;
}

void Vocabulary::addLevel(const syntax::Precedence& line) {
    int level = levelToJoin(line);
    if (level == 0) {
        spec_.levels.push_back(associativityOf(line));
        level = sizeOf(spec_.levels);
    }
    for (const syntax::Symbol& symbol : line.symbols) ranks_.emplace(spellingOf(symbol), Ranked{level, symbol.where});
}

int Vocabulary::useLevel(const std::string& spelling) {
    const auto ranked = ranks_.find(spelling);
    if (ranked == ranks_.end()) return 0;
    ranked->second.used = true;
    return ranked->second.level;
}

int Vocabulary::levelOf(const syntax::Symbol& symbol) {
    const std::string name = spellingOf(symbol);
    if (const int level = useLevel(name)) return level;
    agrt::Spelling spelling(name);
    if (symbol.form == syntax::Symbol::Form::name)
        for (const auto& [known, ranked] : ranks_) spelling.consider(known);
    problems_.misspelt(symbol.where, "precedence", fmt::format("no 'left', 'right' or 'nonassoc' line lists {}", name),
                       spelling);
    return 0;
}

void Vocabulary::warnOfUnusedLevels() {
    for (const auto& [name, ranked] : ranks_)
        if (!ranked.used)
            problems_.warning(ranked.where, "precedence",
                              fmt::format("{} has a precedence, but it is no token and no 'prec' names it", name));
}

} // namespace ag
