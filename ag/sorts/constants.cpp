// The part of TermChecker for what is settled before a program is read: constants and regular expressions.
#include "ag/lexer/text_pattern.hpp"
#include "ag/sorts/limits.hpp"
#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

Term TermChecker::readConstant(int index, Location where) {
    Function& function = context_.resolved.spec.functions[index];
    const syntax::Function& written = *resolved_.writtenFunctions[index].written;
    if (sorts::isOpen(function.result)) {
        if (context_.constantsInProgress.contains(index))
            return refuse(where, "cycle", fmt::format("'{}' depends on itself", function.name));
        if (sizeOf(context_.constantsInProgress) > maxForwardLets)
            return refuse(
                where, "limit",
                fmt::format("more than {} constants in a row read a later one; define them in order", maxForwardLets));
        context_.constantsInProgress.insert(index);
        const Phrase let{Form::let, written.name, {written.body}, written.where};
        function.body.term = TermChecker(context_, function.body.variables).valueOf(let);
        function.result = function.body.term.sort;
        context_.constantsInProgress.erase(index);
    }
    return indexed(Op::call, index, function.result, where);
}

Term TermChecker::regex(const Phrase& phrase) {
    std::optional<TextPattern> compiled = lexer::compileTextPattern(phrase.word, problems_);
    if (!compiled) return broken(phrase.where);
    std::vector<TextPattern>& patterns = context_.resolved.spec.patterns;
    const auto index = std::ranges::find(patterns, compiled->written, &TextPattern::written) - patterns.begin();
    if (index == sizeOf(patterns)) patterns.push_back(std::move(*compiled));
    return constant(Op::integer, index, sorts::pattern, phrase.where);
}

} // namespace ag
