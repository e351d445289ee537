#include "ag/sorts/attribute_sets.hpp"

#include <fmt/format.h>

#include <utility>

namespace ag {

using namespace terms;

namespace {

bool hasNamedToken(const Spec& spec, const std::vector<Symbol>& symbols) {
    const auto isNamed = [&](int token) { return spec.tokens[token].form == Token::Form::pattern; };
    return std::ranges::any_of(symbols, [&](const Symbol& symbol) {
        return std::ranges::any_of(symbol.tokens, isNamed) || hasNamedToken(spec, symbol.parts);
    });
}

/// The occurrence that an attribute would be copied from, or `absent`.
int copiedChild(const Resolved& resolved, const Production& production, int attribute) {
    const auto isChild = [](const Occurrence& occurrence) { return occurrence.nonterminal != absent; };
    const auto& occurrences = production.occurrences;
    if (!resolved.writtenAttributes[attribute]->copy || std::ranges::count_if(occurrences, isChild) != 1 ||
        hasNamedToken(resolved.spec, production.items))
        return absent;
    const auto child = std::ranges::find_if(occurrences, isChild);
    const bool isPlain = child->count == Occurrence::Count::one && child->nonterminal != unresolvedSymbol;
    return isPlain ? static_cast<int>(child - occurrences.begin()) : absent;
}

/// A read of a syn attribute, and the nonterminal that must therefore have it.
struct Read {
    int nonterminal;
    Location where;
    std::vector<agrt::Note> notes{};
};

class ReadFinder {
public:
    ReadFinder(Context& context, const OccurrenceFlow& flow) : context_(context), flow_(flow) {}

    /// By attribute.
    std::map<int, std::vector<Read>> run() {
        for (const auto& unit : flow_.units())
            for (const Term* root : unit.terms) forEachTerm(*root, [&](const Term& term) { visit(unit, term); });
        return std::move(reads_);
    }

private:
    void visit(const OccurrenceFlow::Unit& unit, const Term& term) {
        if (term.op == Op::ownAttribute) reads_[term.index].push_back({unit.production->nonterminal, term.where});
        if (term.op != Op::attribute) return;
        const std::string& name = context_.resolved.spec.attributes[term.index].name;
        for (const auto& origin : flow_.originsOf(unit, term.operands[0])) {
            Read read{origin.occurrence() ? origin.occurrence()->nonterminal
                      : origin.isFile()   ? 0
                                          : absent,
                      term.where};
            if (origin.unit != &unit) {
                read.where = origin.term->where;
                read.notes.push_back({term.where, fmt::format("'{}' is read here", name)});
            }
            if (read.nonterminal != absent)
                reads_[term.index].push_back(std::move(read));
            else
                context_.problems.error(read.where, "sort", withoutAttributes(origin, name), read.notes);
        }
    }

    static std::string withoutAttributes(const OccurrenceFlow::Origin& origin, const std::string& attribute) {
        const std::string_view written = origin.term->where.text();
        if (origin.term->op == Op::here)
            return fmt::format("as a Node, the left side has no attributes; pass '{}.{}' instead", written, attribute);
        return fmt::format("as a Node, the token '{}' has no attribute '{}'", written, attribute);
    }

    Context& context_;
    const OccurrenceFlow& flow_;
    std::map<int, std::vector<Read>> reads_;
};

/// The nonterminals that have one syn attribute.
class Holders {
public:
    Holders(Context& context, int attribute, const std::set<int>& doubtful)
        : context_(context), spec_(context.resolved.spec), attribute_(attribute), doubtful_(doubtful),
          hasDefault_(context.defaults[attribute].has_value()) {}

    void complete(const std::vector<Read>& reads) {
        findSuppliers();
        for (const Production& production : spec_.productions)
            if (const Rule* rule = equationIn(production))
                demand(production.nonterminal, {rule->where, "another alternative defines it here"});
        for (const Read& read : reads) demand(read);
        while (spreadUpwards()) {
        }
        for (const auto& [nonterminal, reason] : holders_) {
            spec_.nonterminals[nonterminal].attributes.push_back(attribute_);
            for (const int production : spec_.nonterminals[nonterminal].productions) supply(production, reason);
        }
    }

private:
    [[nodiscard]] const std::string& name() const { return spec_.attributes[attribute_].name; }

    [[nodiscard]] const Rule* equationIn(const Production& production) const {
        const auto found = std::ranges::find_if(production.rules, [&](const Rule& rule) {
            return rule.form == Rule::Form::output && rule.target == attribute_;
        });
        return found == production.rules.end() ? nullptr : &*found;
    }

    /// The nonterminal that the production copies from, or `absent`.
    [[nodiscard]] int source(const Production& production) const {
        const int child = equationIn(production) ? absent : copiedChild(context_.resolved, production, attribute_);
        return child == absent ? absent : production.occurrences[child].nonterminal;
    }

    void findSuppliers() {
        for (bool grew = true; std::exchange(grew, false);)
            for (int index = 0; index < sizeOf(spec_.productions); ++index) {
                const Production& production = spec_.productions[index];
                if (hasDefault_ || equationIn(production) || doubtful_.contains(index) ||
                    suppliers_.contains(source(production)))
                    grew |= suppliers_.insert(production.nonterminal).second;
            }
    }

    void demand(const Read& read) {
        if (suppliers_.contains(read.nonterminal)) return demand(read.nonterminal, {read.where, "it is needed here"});
        context_.problems.error(
            read.where, "missing-equation",
            fmt::format("no alternative of '{}' defines '{}'", spec_.nonterminals[read.nonterminal].name, name()),
            read.notes);
    }

    void demand(int nonterminal, const agrt::Note& reason) {
        if (!suppliers_.contains(nonterminal) || !holders_.emplace(nonterminal, reason).second) return;
        for (const int index : spec_.nonterminals[nonterminal].productions)
            demand(source(spec_.productions[index]), {spec_.productions[index].where, "it is copied here"});
    }

    /// Gives the attribute to nonterminals that nobody asks for it but that can copy it.
    bool spreadUpwards() {
        const std::size_t before = holders_.size();
        for (int index = 0; index < sizeOf(spec_.nonterminals); ++index) {
            const Nonterminal& nonterminal = spec_.nonterminals[index];
            const auto copies = [&](int production) {
                return holders_.contains(source(spec_.productions[production]));
            };
            const auto supplies = [&](int production) {
                return hasDefault_ || copies(production) || source(spec_.productions[production]) == index;
            };
            if (std::ranges::any_of(nonterminal.productions, copies) &&
                std::ranges::all_of(nonterminal.productions, supplies))
                demand(index, {});
        }
        return holders_.size() > before;
    }

    void supply(int index, const agrt::Note& reason) {
        Production& production = spec_.productions[index];
        if (equationIn(production)) return;
        const int child = source(production);
        std::optional<Term> value = copyOrDefault(context_, production, attribute_);
        if (value && (child == absent || suppliers_.contains(child))) {
            production.rules.push_back({Rule::Form::output, attribute_, absent, std::move(*value), production.where});
        } else if (!doubtful_.contains(index)) {
            const std::string lack =
                child == absent ? "" : fmt::format(", and '{}' has none to copy", spec_.nonterminals[child].name);
            context_.problems.error(production.where, "missing-equation",
                                    fmt::format("this alternative does not define '{}.{}'{}",
                                                spec_.nonterminals[production.nonterminal].name, name(), lack),
                                    {reason});
        }
    }

    Context& context_;
    Spec& spec_;
    int attribute_;
    const std::set<int>& doubtful_;
    bool hasDefault_;
    /// Those with some alternative that can give a value. Asking any other is one mistake, not one for each
    /// alternative.
    std::set<int> suppliers_;
    std::map<int, agrt::Note> holders_; ///< With the reason for each.
};

} // namespace

std::optional<Term> copyOrDefault(const Context& context, Production& production, int attribute) {
    if (const int child = copiedChild(context.resolved, production, attribute); child != absent) {
        const Location where = production.occurrences[child].where;
        return whollyInvented(indexed(Op::attribute, attribute, context.resolved.spec.attributes[attribute].sort, where,
                                      occurrence(production, child, where)));
    }
    const std::optional<Body>& body = context.defaults[attribute];
    return body ? std::optional(splice(*body, production.variables)) : std::nullopt;
}

void completeAttributes(Context& context, const OccurrenceFlow& flow, const std::set<int>& doubtful) {
    auto reads = ReadFinder(context, flow).run();
    const std::vector<Attribute>& attributes = context.resolved.spec.attributes;
    for (int attribute = 0; attribute < sizeOf(attributes); ++attribute)
        if (attributes[attribute].direction == Attribute::Direction::synthesized)
            Holders(context, attribute, doubtful).complete(reads[attribute]);
}

} // namespace ag
