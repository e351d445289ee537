// The part of TermChecker for attributes of entries that many rules add to.
#include "ag/sorts/term_checker.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

Term TermChecker::contribution(const Phrase& phrase) {
    const Phrase& target = phrase.operands[0];
    Term entry = target.form == Form::member ? asKey(expression(target.operands[0])) : Term{};
    if (isBroken(entry)) return entry;
    if (entry.sort.kind != Kind::entry)
        return refuse(target.where, "misplaced",
                      "'+=' adds to an attribute of one entry, as in 'vars[id].reads += 1;'; "
                      "walk an option or a list of entries with 'for'");
    if (entry.sort.index != absent && !hasEntryAttribute(entry.sort.index, target.word)) return broken(phrase.where);
    const int index = resolved_.entryAttributeNames.require(target.word, problems_);
    if (index == absent) return broken(phrase.where);
    const EntryAttribute& attribute = spec_.entryAttributes[index];
    if (!attribute.isCollected)
        return refuse(
            target.where, "misplaced",
            fmt::format("'{0}' has one equation; to add to it, declare it as 'collect {0}: ...'", attribute.name));
    Term result = indexed(Op::contribute, index, sorts::nothing, phrase.where, std::move(entry),
                          expect(phrase.operands[1], attribute.sort, "what is added"));
    result.primitive = attribute.sort.kind == Kind::integer   ? Primitive::add
                       : attribute.sort.kind == Kind::boolean ? Primitive::either
                       : attribute.sort.kind == Kind::list    ? Primitive::join
                                                              : Primitive::unionOf;
    return result;
}

Term TermChecker::readCollected(Term entry, int attribute, Location where) {
    const bool isVisible = (entry.op == Op::lookUp || entry.op == Op::tryLookUp) && entry.operands.size() == 1;
    if (isVisible) return refuse(where, "misplaced", tooEarly(attribute));
    return indexed(Op::collected, attribute, spec_.entryAttributes[attribute].sort, where, std::move(entry));
}

std::string TermChecker::tooEarly(int attribute) const {
    return fmt::format("'{}' is collected until the entry's scope ends, so it cannot be read yet; read it in the "
                       "alternative that opens the scope, as in 'for v in entries(NAMES of s)'",
                       spec_.entryAttributes[attribute].name);
}

} // namespace ag
