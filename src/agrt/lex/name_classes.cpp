#include <agrt/lex/name_classes.hpp>

#include <algorithm>
#include <utility>

namespace agrt {

NameClasses::NameClasses(const Classification& spec)
    : plain_(spec.plain), isName_(spec.classAfter.size()), kinds_{plain_} {
    for (const TokenKind kind : spec.classAfter) isName_[kind != endOfFile ? kind : plain_] = 1;
}

NameClasses::Version NameClasses::with(NameId name, TokenKind kind) {
    const TokenKind before = name < kinds_.size() ? kinds_[name] : plain_;
    if (before == kind || name == 0) return current_;
    if (name + 1 >= kinds_.size()) kinds_.resize(name + 2, plain_);
    const auto [known, isNew] = versions_.try_emplace({current_, name, kind}, static_cast<Version>(changes_.size()));
    if (isNew) changes_.push_back({current_, name, before, kind});
    return known->second;
}

NameClasses::Version NameClasses::withChanges(Version from, Version to) {
    const Version start = current_;
    std::vector<Change> path;
    for (; to > from; to = changes_[to].parent) path.push_back(changes_[to]);
    for (; !path.empty(); path.pop_back()) moveTo(with(path.back().name, path.back().after));
    const Version result = current_;
    moveTo(start);
    return result;
}

void NameClasses::moveTo(Version version) {
    std::vector<Version> ahead;
    for (Version goal = version; goal != current_;) {
        if (goal > current_) {
            ahead.push_back(std::exchange(goal, changes_[goal].parent));
        } else {
            kinds_[changes_[current_].name] = changes_[current_].before;
            current_ = changes_[current_].parent;
        }
    }
    for (; !ahead.empty(); ahead.pop_back()) kinds_[changes_[ahead.back()].name] = changes_[ahead.back()].after;
    current_ = version;
}

void NameClasses::classify(std::span<Lexeme> tokens) const {
    const auto last = static_cast<NameId>(kinds_.size() - 1);
    const TokenKind* const kinds = kinds_.data();
    const std::uint8_t* const isName = isName_.data();
    for (Lexeme& token : tokens) {
        // A branch would be guessed wrong at most names.
        const unsigned mask = 0U - (isName[token.kind] & static_cast<unsigned>(token.name != 0));
        token.kind ^= (token.kind ^ kinds[std::min(token.name, last)]) & mask;
    }
}

} // namespace agrt
