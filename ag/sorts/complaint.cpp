#include "ag/sorts/complaint.hpp"

#include "ag/model/wording.hpp"
#include "ag/primitives/table.hpp"
#include "ag/sorts/terms.hpp"

#include <cctype>
#include <map>

namespace ag {

using namespace terms;

namespace {

/// Builds a `format`.
class Message {
public:
    explicit Message(Location where) : format_(make(Op::format, sorts::text, where)) {}

    Message& operator<<(std::string_view words) {
        if (format_.operands.empty() || format_.operands.back().op != Op::text)
            format_.operands.push_back(text("", format_.where));
        format_.operands.back().text += words;
        return *this;
    }
    Message& operator<<(Term piece) {
        format_.operands.push_back(std::move(piece));
        return *this;
    }
    [[nodiscard]] const Term& term() const { return format_; }

private:
    Term format_;
};

Term textFunction(Primitive function, Term argument) {
    const Location where = argument.where;
    return builtin(function, sorts::text, where, std::move(argument));
}

Term quoted(const Term& occurrence) {
    return textFunction(Primitive::quote, wrap(Op::textOf, sorts::text, occurrence));
}

Term withArticle(const Term& type) { return textFunction(Primitive::article, wrap(Op::format, sorts::text, type)); }

std::string sourceOf(const Term& term) { return oneLine(term.where.text()); }

bool isOneOccurrence(const Term& term) {
    return (term.op == Op::occurrence || (term.op == Op::variable && !term.implicit)) &&
           (term.sort.kind == Sort::Kind::node || term.sort.kind == Sort::Kind::token);
}

/// The occurrence whose type this is: `E1` for `E1.type`, and `id` for `id.type`. Otherwise null.
const Term* subjectOf(const Term& type) {
    if (type.sort.kind != Sort::Kind::type || (type.op != Op::attribute && type.op != Op::entryAttribute))
        return nullptr;
    const Term* owner = &type.operands[0];
    if (owner->op == Op::lookUp || owner->op == Op::declared) owner = &owner->operands[0];
    return isOneOccurrence(*owner) ? owner : nullptr;
}

/// "'n' is an integer"
Message describe(const Term& type) {
    Message message(type.where);
    message << quoted(*subjectOf(type)) << " is " << withArticle(type);
    return message;
}

/// `isWholeNumber` reads as "whole number".
std::string asAdjective(std::string_view name) {
    if (name.size() > 2 && name.starts_with("is") && !std::islower(static_cast<unsigned char>(name[2])))
        name.remove_prefix(2);
    std::string words;
    for (const unsigned char c : name) {
        if ((std::isupper(c) || c == '_') && !words.empty()) words += ' ';
        if (c != '_') words += static_cast<char>(std::tolower(c));
    }
    return words;
}

/// A test that one occurrence's type is among some that can be named.
class TypeTest {
public:
    explicit TypeTest(const Spec& spec) : spec_(spec) {}

    bool read(const Term& test) {
        if (test.op == Op::either) return read(test.operands[0]) && read(test.operands[1]);
        if (test.op == Op::is) return isAbout(test.operands[0]) && readPattern(test.operands[1]);
        if (test.op != Op::equal) return false;
        const bool onLeft = subjectOf(test.operands[0]) != nullptr;
        const Term& other = test.operands[onLeft ? 1 : 0];
        choices_.push_back(withArticle(other));
        return !subjectOf(other) && isAbout(test.operands[onLeft ? 0 : 1]);
    }

    [[nodiscard]] Complaint complaint(bool wanted) const {
        Message message = describe(*type_);
        if (!wanted) return {asPlace(*subjectOf(*type_)), (message << ", which is not allowed here").term()};
        for (std::size_t i = 0; i < choices_.size(); ++i)
            message << (i == 0 ? " where " : i + 1 == choices_.size() ? " or " : ", ") << choices_[i];
        return {asPlace(*subjectOf(*type_)), (message << " is needed").term()};
    }

private:
    bool isAbout(const Term& type) {
        if (!type_) type_ = &type;
        return subjectOf(type) && sourceOf(type) == sourceOf(*type_);
    }

    bool readPattern(const Term& pattern) {
        if (pattern.op == Op::eitherPattern)
            return std::ranges::all_of(pattern.operands, [&](const Term& branch) { return readPattern(branch); });
        if (pattern.op != Op::typePattern) return false;
        const TypeConstructor& type = spec_.types[pattern.index];
        const bool anyParts = std::ranges::all_of(
            pattern.operands, [](const Term& part) { return part.op == Op::anyPattern || part.op == Op::bindPattern; });
        if (type.parts.empty() && !type.nominal)
            choices_.push_back(withArticle(indexed(Op::construct, pattern.index, sorts::type, pattern.where)));
        else
            choices_.push_back(
                textFunction(Primitive::article, text(anyParts ? type.name : sourceOf(pattern), pattern.where)));
        return true;
    }

    const Spec& spec_;
    const Term* type_ = nullptr;
    std::vector<Term> choices_;
};

std::optional<Complaint> ofComparison(const Term& test, bool wanted) {
    if (test.op != Op::equal || !subjectOf(test.operands[0]) || !subjectOf(test.operands[1])) return std::nullopt;
    Message message = describe(test.operands[0]);
    if (wanted)
        message << " but " << quoted(*subjectOf(test.operands[1])) << " is " << withArticle(test.operands[1]);
    else
        message << " and so is " << quoted(*subjectOf(test.operands[1])) << ", but they must differ";
    return Complaint{here(test.where), message.term()};
}

std::optional<Complaint> ofPredicate(const Term& test, bool wanted, const Spec& spec) {
    if (test.op != Op::call || test.operands.size() != 1 || !subjectOf(test.operands[0])) return std::nullopt;
    Message message = describe(test.operands[0]);
    message << (wanted ? ", which is not " : ", but it must not be ") << asAdjective(spec.functions[test.index].name);
    return Complaint{asPlace(*subjectOf(test.operands[0])), message.term()};
}

/// Whether the author wrote this as a name, or a name with members.
bool isRead(const Term& term) {
    switch (term.op) {
    case Op::variable:
    case Op::ownAttribute:
    case Op::inherited:
    case Op::childInput:
    case Op::attribute:
    case Op::entryAttribute:
    case Op::textOf: return !term.implicit;
    case Op::collect:
    case Op::choice: return term.implicit;
    default: return false;
    }
}

void gatherReads(const Term& term, const std::set<int>& bound, std::vector<const Term*>& reads) {
    std::set<int> outOfReach = bound;
    for (const int own : variablesBoundIn(term)) outOfReach.erase(own);
    const Sort::Kind kind = sorts::core(term.sort).kind;
    const bool printable = !sorts::holdsOccurrence(term.sort) && kind != Sort::Kind::scope;
    if (isRead(term) && printable && !mayFail(term) && !readsAny(term, outOfReach)) {
        if (std::ranges::none_of(reads, [&](const Term* read) { return sourceOf(*read) == sourceOf(term); }))
            reads.push_back(&term);
    } else if (!isReport(term)) {
        for (const Term& operand : term.operands) gatherReads(operand, bound, reads);
    }
}

Term soleOccurrenceIn(const Term& test, const std::set<int>& bound) {
    std::map<std::pair<Op, int>, const Term*> found;
    forEachTerm(test, [&](const Term& each) {
        if (each.op == Op::occurrence || (isOneOccurrence(each) && !bound.contains(each.index)))
            found.emplace(std::pair(each.op, each.index), &each);
    });
    return found.size() == 1 ? asPlace(*found.begin()->second) : here(test.where);
}

/// Quotes the condition and the values that it read.
Complaint ofAnything(const Demand& demand) {
    const Term& test = *demand.written;
    const bool isWholeTest = test.op != Op::is || test.where != test.operands[0].where;
    const std::set<int> bound = variablesBoundIn(test);
    std::vector<const Term*> reads;
    if (isWholeTest || test.operands[1].op != Op::nonePattern) gatherReads(test, bound, reads);
    std::ranges::stable_sort(reads, {}, [](const Term* read) { return read->where.span.begin; });
    Message message(test.where);
    message << "'" << sourceOf(test);
    if (isWholeTest)
        message << (demand.wanted ? "' must hold here" : "' must not hold here");
    else
        message << (test.operands[1].op == Op::nonePattern ? "' has no value" : "' is not allowed here");
    for (const Term* read : reads)
        if (read->where != test.where || !isWholeTest)
            message << (read == reads.front() ? ", but " : " and ") << sourceOf(*read) << " is " << *read;
    return {soleOccurrenceIn(test, bound), message.term()};
}

} // namespace

bool mayFail(const Term& term) {
    return anyTerm(term, [](const Term& each) {
        return each.op == Op::part || isReport(each) || (each.op == Op::lookUp && each.operands.size() > 1) ||
               (each.op == Op::builtin && (infoOf(each.primitive).mayFail || each.primitive == Primitive::unify));
    });
}

Complaint complain(const Demand& demand, const Spec& spec) {
    if (TypeTest test(spec); test.read(*demand.core)) return test.complaint(demand.coreWanted);
    if (auto complaint = ofComparison(*demand.core, demand.coreWanted)) return *complaint;
    if (auto complaint = ofPredicate(*demand.core, demand.coreWanted, spec)) return *complaint;
    return ofAnything(demand);
}

} // namespace ag
