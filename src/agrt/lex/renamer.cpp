#include <agrt/lex/renamer.hpp>

#include <agrt/text/utf8.hpp>

#include <algorithm>

namespace agrt {
namespace {

void appendWideCharacter(std::string& text, char32_t code) {
    const unsigned continuations = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(0xFF80U >> continuations | code >> 6 * continuations);
    for (unsigned left = continuations; left-- > 0;) text += static_cast<char>(0x80U | (code >> 6 * left & 0x3FU));
}

} // namespace

void Renamer::renameAll(std::span<Lexeme* const> tokens) {
    for (Lexeme* token : tokens) {
        const std::size_t naming = lexicon_.traits[token->kind].naming;
        if (naming == 0) continue;
        std::vector<NameId>& known = known_[naming - 1];
        if (known.size() <= token->name) known.resize(names_.size());
        NameId& name = known[token->name];
        if (name == 0) name = nameFor(lexicon_.namings[naming - 1], names_.text(token->name));
        token->name = name;
    }
}

NameId Renamer::nameFor(const Naming& naming, std::string_view text) {
    if (naming.word != 0) return names_.intern(lexicon_.words[naming.word]);
    if (naming.pattern != noStep) text = patterns_.group(naming.pattern, naming.group, text).value_or(text);
    return naming.letters == Naming::Case::kept ? names_.intern(text) : names_.intern(inCase(naming.letters, text));
}

std::string Renamer::inCase(Naming::Case letters, std::string_view text) const {
    const bool toLower = letters == Naming::Case::lower;
    std::string result;
    while (!text.empty()) {
        const Character character = firstCharacter(text);
        char32_t code = character.code;
        if (const char32_t first = toLower ? 'A' : 'a'; code >= first && code < first + 26) code ^= 'a' ^ 'A';
        const auto change = std::ranges::lower_bound(lexicon_.caseChanges, code, {}, &CaseChange::letter);
        if (change != lexicon_.caseChanges.end() && change->letter == code)
            code = toLower ? change->lower : change->upper;
        if (!character.valid)
            result += text.front();
        else if (code < 0x80)
            result += static_cast<char>(code);
        else
            appendWideCharacter(result, code);
        text.remove_prefix(character.size);
    }
    return result;
}

} // namespace agrt
