#include "ag/lexer/nfa.hpp"

#include "ag/lexer/limits.hpp"

#include <fmt/format.h>

namespace ag::lexer {
namespace {

using Form = Nfa::Node::Form;

/// Works from the end of a rule to its start, so that each node's successor already exists.
class RuleCompiler {
public:
    RuleCompiler(Nfa& nfa, int rule) : nodes_(nfa.nodes), rule_(rule) {}

    int compile(const Regex& regex) { return before(add(Form::accept, {}), regex); }

private:
    int add(Form form, std::vector<int> next, const ByteSet& bytes = {}) {
        if (nodes_.size() == maxPatternNodes) refuseNodes(rule_);
        nodes_.push_back({form, rule_, std::move(next), bytes});
        return static_cast<int>(nodes_.size() - 1);
    }

    int before(int next, const Regex& regex) {
        switch (regex.form) {
        case Regex::Form::byte: return add(Form::byte, {next}, regex.bytes);
        case Regex::Form::characterEnd: return add(Form::characterEnd, {next});
        case Regex::Form::choice: return choiceBefore(next, regex);
        case Regex::Form::repeat: return repeatBefore(next, regex);
        case Regex::Form::shortest: return shortestBefore(next, regex);
        case Regex::Form::group: return before(next, regex.parts.front());
        case Regex::Form::sequence: break;
        }
        return sequenceBefore(next, regex);
    }

    int shortestBefore(int next, const Regex& regex) {
        const int stop = add(Form::stop, {next});
        const int first = sequenceBefore(stop, regex);
        nodes_[stop].last = static_cast<int>(nodes_.size() - 1);
        return first;
    }

    int sequenceBefore(int next, const Regex& regex) {
        // Even an empty part costs a node, so that the limit also stops ((){1000}){1000}.
        if (regex.parts.empty()) return add(Form::fork, {next});
        for (auto part = regex.parts.rbegin(); part != regex.parts.rend(); ++part) next = before(next, *part);
        return next;
    }

    int choiceBefore(int next, const Regex& choice) {
        std::vector<int> options;
        for (const Regex& option : choice.parts) options.push_back(before(next, option));
        return add(Form::fork, std::move(options));
    }

    int repeatBefore(int next, const Regex& repeat) {
        const Regex& part = repeat.parts.front();
        int first = add(Form::fork, {next});
        int required = repeat.min;
        if (repeat.max == Regex::unbounded) {
            const int body = before(first, part);
            nodes_[first].next.push_back(body);
            if (required-- > 0) first = body;
        }
        for (int i = repeat.min; i < repeat.max; ++i) first = add(Form::fork, {before(first, part), next});
        for (int i = 0; i < required; ++i) first = before(first, part);
        return first;
    }

    std::vector<Nfa::Node>& nodes_;
    int rule_;
};

} // namespace

void refuseNodes(int rule) {
    throw TooLarge{
        rule, fmt::format("takes the patterns past {} parts once its repetitions are written out (maxPatternNodes)",
                          maxPatternNodes)};
}

Nfa buildNfa(std::span<const Regex> rules) {
    Nfa nfa;
    for (const Regex& rule : rules)
        nfa.starts.push_back(RuleCompiler(nfa, static_cast<int>(nfa.starts.size())).compile(rule));
    return nfa;
}

} // namespace ag::lexer
