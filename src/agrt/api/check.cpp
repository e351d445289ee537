#include <agrt/api/check.hpp>

#include <agrt/driver/run.hpp>

namespace agrt {

const Diagnostics& Result::diagnostics() const& { return state_->found.diagnostics; }
std::size_t Result::omittedErrors() const { return state_->found.omittedErrors; }
const Source& Result::source() const& { return state_->source; }

Tree Result::tree() const& {
    if (!state_->recording) throw std::logic_error("the tree is built only with CheckOptions::tree");
    return Tree(*state_->recording);
}

const Interface& Result::exported() const& {
    if (!state_->options.exports || !ok())
        throw std::logic_error("an interface is made only with CheckOptions::exports, of a program without errors");
    return state_->exported;
}

Result check(const Language& language, Source source, const CheckOptions& options) {
    auto state = std::make_shared<Run>(Run{language, std::move(source), options});
    if (!options.start.empty()) {
        const auto start = std::ranges::find(language.nonterminals, options.start, &NonterminalInfo::name);
        if (start == language.nonterminals.end())
            throw std::invalid_argument(std::string(language.name) + " has no nonterminal " + options.start);
        state->start = static_cast<int>(start - language.nonterminals.begin());
    }
    for (const ExternFunction& function : options.externs)
        if (std::ranges::count(language.externs, function.name, &ExternInfo::name) == 0)
            throw std::invalid_argument(std::string(language.name) + " has no extern function " + function.name);
    for (const std::string_view prelude : language.preludes)
        state->preludes.emplace_back("<prelude>", std::string(prelude));
    for (const std::string& preamble : options.preambles) state->preludes.emplace_back("<preamble>", preamble);
    run(*state);
    return Result(std::move(state));
}

} // namespace agrt
