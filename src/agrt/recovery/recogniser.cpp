#include <agrt/recovery/recogniser.hpp>

namespace agrt {

namespace {

/// The tokens that recovery may parse: about a second's work, and more for a long program. Ordinary errors take about a
/// hundred thousand each; only those inside thousands of open constructs take much more.
constexpr std::int64_t baseBudget = 20'000'000;
constexpr std::int64_t budgetForEachToken = 8;
/// How far to parse at a time in search of the next error. It doubles while none is found.
constexpr TokenIndex firstStride = 1024;

} // namespace

Recogniser::Recogniser(Check& check, int nonterminal, std::vector<Lexeme>& tokens)
    : input_(check.input), nonterminal_(nonterminal), tokens_(tokens),
      stride_(lastToken()), // The first error is found on the program as it is, so its place is exact.
      budget_(baseBudget + budgetForEachToken * std::ssize(tokens)) {}

std::optional<Failure> Recogniser::nextError() {
    for (;; stride_ *= 2) {
        const TokenIndex end = std::min(settled_ + stride_, lastToken());
        std::vector<Iteration> iterations;
        input_.iterations = &iterations;
        const bool parsed = parse({settled_}, end);
        input_.iterations = nullptr;
        if (parsed && end == lastToken()) return std::nullopt;

        Failure failure = input_.failure;
        const auto keptCount = static_cast<TokenIndex>(kept_.size());
        failure.at =
            parsed ? end : std::clamp(failure.at, keptCount, keptCount + end - settled_) - keptCount + settled_;
        // A failure close to where the tokens were cut off may be due to that.
        if (end != lastToken() && failure.at + margin >= end) continue;
        if (input_.classifier)
            input_.classifier->classifyAsRecorded(std::span(tokens_).first(failure.at + 1).subspan(settled_));
        settle(failure.at - std::min(margin, failure.at - settled_), iterations);
        // Most texts have one error, and each stride that finds none is parsed again by the next.
        stride_ = std::exchange(hasFailed_, true) ? firstStride : std::max(firstStride, lastToken());
        return failure;
    }
}

TokenIndex Recogniser::reach(const Edit& edit, TokenIndex horizon) {
    if (isExhausted()) return 0;
    const TokenIndex end = std::min(horizon, lastToken());
    if (parse(edit, end)) return horizon > lastToken() ? complete : horizon;
    const auto resumed = static_cast<TokenIndex>(kept_.size() + (edit.at - settled_) + edit.inserted.size());
    return input_.failure.at < resumed ? 0 : std::min(input_.failure.at - resumed + edit.end(), end);
}

std::optional<TokenKind> Recogniser::continuation(const Edit& edit) {
    if (isExhausted()) return std::nullopt;
    if (parse(edit, edit.end())) return endOfFile;
    const Failure& failure = input_.failure;
    if (failure.at + 1 < buffer_.size() || failure.count == 0) return std::nullopt;
    return failure.expectations().back().cheapest; // Trials go from the longest branch to the shortest.
}

Acceptable Recogniser::acceptableAt(TokenIndex token, TokenKind kindCount) {
    Acceptable acceptable;
    CallsAtToken calls{static_cast<TokenIndex>(kept_.size()) + token - settled_};
    for (TokenKind kind = firstSpecToken; kind < kindCount; ++kind) {
        if (isExhausted()) return {};
        input_.calls = &calls;
        const bool parsed = parse({token, 0, {kind}}, token);
        input_.calls = nullptr;
        if (parsed || input_.failure.at > calls.token) acceptable.tokens.push_back(kind);
    }
    if (parse({token}, token)) acceptable.tokens.push_back(endOfFile);
    acceptable.routines = std::move(calls.routines);
    return acceptable;
}

bool Recogniser::reopen(TokenIndex token) {
    if (token >= settled_) return true;
    const auto place = std::ranges::lower_bound(kept_, token);
    if (place == kept_.end() || *place != token) return false;
    kept_.erase(place, kept_.end());
    settled_ = token;
    return true;
}

void Recogniser::apply(const Edit& edit) {
    const std::uint32_t offset = edit.at == 0 ? 0 : tokens_[edit.at - 1].span.end;
    std::vector<Lexeme> inserted;
    for (const TokenKind kind : edit.inserted) inserted.push_back({{offset, offset}, 0, kind});
    const auto place = tokens_.erase(tokens_.begin() + edit.at, tokens_.begin() + edit.end());
    tokens_.insert(place, inserted.begin(), inserted.end());
}

std::vector<Lexeme> Recogniser::uncut() const {
    std::vector<Lexeme> tokens;
    for (const TokenIndex token : kept_) tokens.push_back(tokens_[token]);
    tokens.insert(tokens.end(), tokens_.begin() + settled_, tokens_.end());
    return tokens;
}

bool Recogniser::parse(const Edit& edit, TokenIndex end) {
    buffer_.clear();
    buffer_.reserve(kept_.size() + (std::max(end, edit.end()) - settled_) + edit.inserted.size() + 1);
    for (const TokenIndex token : kept_) buffer_.push_back(tokens_[token]);
    buffer_.insert(buffer_.end(), tokens_.begin() + settled_, tokens_.begin() + edit.at);
    for (const TokenKind kind : edit.inserted) buffer_.push_back({{}, 0, kind});
    buffer_.insert(buffer_.end(), tokens_.begin() + edit.end(), tokens_.begin() + std::max(end, edit.end()));
    buffer_.push_back(tokens_.back());
    budget_ -= std::ssize(buffer_);
    if (input_.classifier) input_.classifier->settle(static_cast<TokenIndex>(kept_.size()), tokens_[settled_]);
    return input_.parseAll(nonterminal_, TokenWindow(buffer_), false);
}

/// Cuts the iterations of the last parse that lie before `end`.
void Recogniser::settle(TokenIndex end, std::vector<Iteration>& iterations) {
    const std::size_t count = kept_.size() + (end - settled_);
    std::erase_if(iterations, [&](Iteration iteration) { return iteration.end > count; });
    std::vector<TokenIndex> kept;
    for (std::size_t position = count; position > 0;) {
        while (!iterations.empty() && iterations.back().end > position) iterations.pop_back();
        if (!iterations.empty() && iterations.back().end == position) {
            position = iterations.back().first;
            iterations.pop_back();
            continue;
        }
        --position;
        kept.push_back(position < kept_.size() ? kept_[position]
                                               : static_cast<TokenIndex>(position - kept_.size()) + settled_);
    }
    kept_.assign(kept.rbegin(), kept.rend());
    settled_ = end;
}

} // namespace agrt
