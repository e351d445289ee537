#include "ag/sorts/builtin_entries.hpp"

#include <fmt/format.h>

namespace ag {

using namespace terms;

namespace {

class BuiltinChecker final : private TermChecker {
public:
    /// The one variable is the entry.
    BuiltinChecker(Context& context, std::vector<Variable>& variables, const syntax::Builtin& written, int space)
        : TermChecker(context, variables), written_(written), space_(space) {}

    Term run() {
        Term body = statement(written_.block);
        const Namespace& space = spec_.namespaces[space_];
        const syntax::Word& name = written_.names.front();
        for (std::size_t i = 0; i < space.attributes.size(); ++i) {
            const int attribute = space.attributes[i];
            if (defined_.contains(attribute)) continue;
            if (space.defaults[i])
                body.operands.push_back(invented(set(attribute, splice(*space.defaults[i], variables_), name.where)));
            else if (equationsAreKnown_ && !spec_.entryAttributes[attribute].isCollected)
                problems_.error(name.where, "missing-equation",
                                fmt::format("'{}' needs an equation for '{}', which has no default", name.text,
                                            spec_.entryAttributes[attribute].name));
        }
        return body;
    }

private:
    [[nodiscard]] Term set(int attribute, Term value, Location where) const {
        Term entry = invented(indexed(Op::variable, 0, variables_[0].sort, where));
        return indexed(Op::setEntry, attribute, sorts::nothing, where, std::move(entry), std::move(value));
    }

    [[nodiscard]] bool isPlainEquation(const Phrase& phrase) const {
        return phrase.form == Form::equation && phrase.operands[0].form == Form::name &&
               std::ranges::any_of(written_.block.operands, [&](const Phrase& each) { return &each == &phrase; });
    }

    Term definition(const Phrase& phrase) override {
        if (!isPlainEquation(phrase))
            problems_.error(phrase.where, "misplaced",
                            "a builtin is defined by equations such as 'type = ...;', directly in its block");
        if (!isPlainEquation(phrase) || !hasEntryAttribute(space_, phrase.operands[0].word)) {
            equationsAreKnown_ = false;
            return broken(phrase.where);
        }
        const syntax::Word& name = phrase.operands[0].word;
        const int attribute = resolved_.entryAttributeNames.find(name.text);
        if (const auto [first, isNew] = defined_.emplace(attribute, name.where); !isNew)
            problems_.redefinition(name, "duplicate-equation", first->second);
        const Sort& sort = spec_.entryAttributes[attribute].sort;
        return set(attribute, expect(phrase.operands[1], sort, fmt::format("'{}'", name.text)), phrase.where);
    }

    const syntax::Builtin& written_;
    int space_;
    std::map<int, Location> defined_;
    bool equationsAreKnown_ = true;
};

} // namespace

void checkBuiltinEntries(Context& context) {
    Spec& spec = context.resolved.spec;
    std::vector<NameIndex> taken(spec.namespaces.size(), NameIndex("builtin"));
    for (const syntax::Builtin& written : context.resolved.written->builtins) {
        const int space = context.namespaceToDeclareIn(written.space, written.names.front().where);
        if (space == absent) continue;
        Body body{{{"", {Sort::Kind::entry, space}, written.names.front().where}}, {}};
        body.term = BuiltinChecker(context, body.variables, written, space).run();
        for (const syntax::Word& name : written.names) {
            if (spec.namespaces[space].overloadedBy == absent) taken[space].add(name, 0, context.problems);
            spec.builtins.push_back({name.text, space, body});
        }
    }
}

} // namespace ag
