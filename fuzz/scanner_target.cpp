// The input is a byte for one of the specs tests/cases/tokens-*.ag, and a text. These have modes, layout and the rest
// of what no shipped language may happen to use.

#include "ag/pipeline.hpp"
#include "ag/testing/collect.hpp"
#include "fuzz/fields.hpp"
#include "fuzz/promises.hpp"
#include "fuzz/shipped.hpp"
#include "fuzz/targets.hpp"

#include <agrt/lex/matcher.hpp>
#include <agrt/lex/skipped_text.hpp>
#include <agrt/lex/token_window.hpp>

#include <deque>

namespace fuzz {
namespace {

struct TokenSpec {
    explicit TokenSpec(const std::filesystem::path& path)
        : file(path), automaton(ag::analyse(agrt::Source::read(path), {}).automaton), view(automaton) {}

    std::filesystem::path file;
    ag::lexer::Automaton automaton;
    ag::lexer::LexiconView view;
};

const std::deque<TokenSpec>& tokenSpecs() {
    static const std::deque<TokenSpec> specs = [] {
        const std::filesystem::directory_iterator folder(ownFile("tests/cases"));
        std::deque<TokenSpec> found;
        for (const auto& file : std::set<std::filesystem::path>(begin(folder), end(folder)))
            if (file.filename().string().starts_with("tokens-") && file.extension() == ".ag") found.emplace_back(file);
        return found;
    }();
    return specs;
}

void examineTokens(const agrt::Lexicon& lexicon, std::string_view text, const std::vector<agrt::Lexeme>& tokens) {
    std::uint32_t end = 0;
    int depth = 0;
    for (const agrt::Lexeme& token : std::span(tokens).first(tokens.size() - 1)) {
        require(end <= token.span.begin && token.span.begin <= token.span.end, "tokens are in order and apart");
        end = token.span.end;
        depth += (token.kind == lexicon.lines.indent) - (token.kind == lexicon.lines.dedent);
        require(depth >= 0, "a dedent closes an indent");
    }
    require(end <= text.size() && depth == 0, "tokens lie in the text, and each indent is closed");
}

/// The scanner leaves its fast way for each special match, and must find its way back.
void compareWithOneByOne(agrt::Lexicon lexicon, std::string_view text) {
    lexicon.lines = {};
    agrt::NameTable names;
    const std::vector<agrt::Lexeme> tokens = agrt::scanAll(lexicon, text, names);
    auto token = tokens.begin();
    agrt::Matcher matcher(lexicon, text, nullptr);
    for (std::uint32_t position = 0; position < text.size() || matcher.hasQueued();) {
        const agrt::Matcher::Found found = matcher.next(position);
        position = found.resume;
        if (found.match.form != agrt::Match::token) continue;
        require(token->kind == found.match.kind && token->span == found.span, "both ways to scan give the same tokens");
        ++token;
    }
    require(token->kind == agrt::endOfFile, "both ways to scan give as many tokens");
}

bool runScanner(std::string_view input) {
    Fields fields(input);
    const agrt::Lexicon& lexicon = tokenSpecs()[fields.byte() % tokenSpecs().size()].view.lexicon();
    agrt::Source source("fuzzed", fields.rest());
    const std::string_view text = source.text();
    agrt::NameTable names;
    const std::vector<agrt::Lexeme> tokens = agrt::scanAll(lexicon, text, names);
    examineTokens(lexicon, text, tokens);
    examineTokens(lexicon, text, agrt::scanBroken(lexicon, text, names, 0));
    compareWithOneByOne(lexicon, text);
    agrt::readLineMarkers(lexicon, source);
    for (const agrt::Lexeme& token : tokens)
        require(source.origin(token.span.begin).position.column == source.position(token.span.begin).column,
                "a line marker changes no column");
    return std::ranges::count(tokens, agrt::invalidToken, &agrt::Lexeme::kind) == 0;
}

std::vector<std::string> scannerSeeds() {
    std::vector<std::string> seeds;
    for (char index = 0; const TokenSpec& spec : tokenSpecs()) {
        agrt::Diagnostics diagnostics;
        for (const auto& test : ag::testing::collectTests(spec.file, {}, diagnostics).tests)
            seeds.push_back(index + test.program.text);
        ++index;
    }
    return seeds;
}

std::string changeScanned(std::string_view input, Mutator& mutator) {
    if (input.size() < 2) return mutator.changeByte(std::string(input) + ' ');
    const std::string text(input.substr(1));
    std::string changed = mutator.below(2) == 0 ? mutator.changeByte(text) : mutator.changePiece(text, text);
    // Some are made long enough to cross the scanner's blocks.
    for (const std::size_t size = mutator.below(8) == 0 ? 10'000 : 0; changed.size() < size;)
        changed += '\n' + (mutator.below(8) == 0 ? mutator.changePiece(text, text) : text);
    return input.front() + changed;
}

} // namespace

const Target scannerTarget{"scanner", runScanner, scannerSeeds, changeScanned};

} // namespace fuzz
