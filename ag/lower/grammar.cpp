#include "ag/grammar/sentences.hpp"
#include "ag/lower/alternative.hpp"
#include "ag/lower/parts.hpp"
#include "ag/lower/shortcuts.hpp"

namespace ag::lower {

namespace {

using Planned = grammar::Parser::Form;
using Form = Parser::Form;

void markRanked(const grammar::Parser& parser, std::vector<bool>& ranked) {
    if (parser.form == Planned::call && parser.level != 0) ranked[parser.index] = true;
    for (const grammar::Parser& part : parser.parts) markRanked(part, ranked);
}

/// Marks the tokens that start a branch. Gives whether the next token is still such a one after the parser.
bool markKnownTokens(Parser& parser, bool isKnown) {
    parser.isKnown = isKnown && parser.form == Form::tokens;
    const bool branches = parser.form == Form::choice || parser.form == Form::star;
    for (Parser& part : parser.parts)
        isKnown = markKnownTokens(part, branches || (isKnown && parser.form != Form::plus));
    return isKnown && (parser.form == Form::action || parser.form == Form::sequence || parser.form == Form::frame);
}

Parser action(ProcedureId procedure, agrt::SpanEnd spanEnd = agrt::SpanEnd::unchanged) {
    return procedure ? Parser{.form = Form::action, .after = procedure, .spanEnd = spanEnd} : Parser{};
}

Parser classified(agrt::Roles roles, Parser subject) {
    if (roles == agrt::Roles{}) return subject;
    return {.form = Form::classified, .roles = roles, .parts = {std::move(subject)}};
}

Parser sequence(std::vector<Parser> parts) {
    Parser all;
    for (Parser& part : parts) {
        if (part.form == Form::sequence)
            std::ranges::move(part.parts, std::back_inserter(all.parts));
        else
            all.parts.push_back(std::move(part));
    }
    if (all.parts.size() != 1) return all;
    return std::move(all.parts.front());
}

std::vector<agrt::Precedence> precedencesOf(const Spec& spec) {
    std::vector<agrt::Precedence> rows;
    for (int token = 0; token < std::ssize(spec.tokens); ++token)
        rows.push_back(grammar::precedenceAt(spec, grammar::levelOfToken(spec, token)));
    return rows;
}

class GrammarLowering {
public:
    explicit GrammarLowering(Context& context)
        : context_(context), storages_(layOutFrames(context)), shortest_(context.spec) {
        for (int i = 0; i < std::ssize(storages_); ++i) alternatives_.emplace_back(context, i, storages_[i]);
    }

    void run() {
        const std::vector<grammar::Routine>& routines = context_.plan.routines;
        std::vector<bool> ranked(routines.size());
        for (const grammar::Routine& routine : routines) {
            markRanked(routine.start, ranked);
            if (routine.tails) markRanked(*routine.tails, ranked);
        }
        for (std::size_t i = 0; i < routines.size(); ++i) {
            const grammar::Routine& routine = routines[i];
            Routine lowered{routine.name,
                            {.parse = nullptr,
                             .index = static_cast<std::uint16_t>(i),
                             .nodeWords = static_cast<std::uint16_t>(context_.nodes.words[routine.nonterminal]),
                             .recursive = routine.recursive,
                             .ranked = ranked[i],
                             .givesFrame = context_.facts.nonterminals[routine.nonterminal].framed},
                            classified(context_.spec.nonterminals[routine.nonterminal].roles,
                                       sequence({noteChainsIn(routine), lower(routine.start)}))};
            markKnownTokens(lowered.start, false);
            if (routine.tails) markKnownTokens(lowered.tails.emplace(lower(*routine.tails)), false);
            context_.checker.routines.add(std::move(lowered));
        }
        for (Routine& repetition : repetitions_) context_.checker.routines.add(std::move(repetition));
        findShortcuts(context_.checker, context_.tables);
        context_.checker.precedences = context_.tables.keepAll(precedencesOf(context_.spec));
    }

private:
    /// In the node rather than a frame, since the rules of a tail read what came into its left operand.
    Parser noteChainsIn(const grammar::Routine& routine) {
        const std::vector<int>& chains = context_.nodes.keptChainsIn[routine.nonterminal];
        if (chains.empty() || routine.takesLeft) return {};
        const FrameId frame = context_.checker.frames.add({"Frame " + routine.name + " start"});
        Builder out(context_, Procedure{.name = "enter " + routine.name, .frame = frame});
        for (const int chain : chains)
            out.set(context_.member(self, context_.nodes.chainsIn[chain]), context_.global(chain));
        return {.form = Form::frame, .frame = frame, .parts = {action(out.id)}};
    }

    Parser lower(const grammar::Parser& parser) {
        std::vector<Parser> parts;
        for (const grammar::Parser& part : parser.parts) parts.push_back(lower(part));
        const auto decided = [&](Form form) {
            return Parser{.form = form, .decision = lowerDecision(context_, parser.index), .parts = std::move(parts)};
        };
        const auto isMark = [&](int token) { return context_.spec.tokens[token].classAfter != absent; };
        switch (parser.form) {
        case Planned::tokens: return classified({.isMark = std::ranges::any_of(parser.tokens, isMark)}, tokens(parser));
        case Planned::call: return call(parser);
        case Planned::left: return action(alternatives_[parser.production].leftOperand(parser.occurrence));
        case Planned::choice: return decided(Form::choice);
        case Planned::star: return asOneChild(parser, decided(Form::star));
        case Planned::plus: return asOneChild(parser, decided(Form::plus));
        case Planned::frame: return frame(context_.plan.frames[parser.index], std::move(parts.front()));
        case Planned::item: return rulesBefore(parser.production, parser.index);
        case Planned::finish:
            return rulesBefore(parser.production, static_cast<int>(itemsOf(parser.production).size()));
        case Planned::sequence: break;
        }
        return sequence(std::move(parts));
    }

    /// A deferred repetition whose items no rule reads is passed over in one piece, and parsed again in one call.
    Parser asOneChild(const grammar::Parser& planned, Parser loop) {
        Parser& item = loop.parts[0];
        const Parser& last = loop.parts.back();
        const bool isSeparator =
            loop.form == Form::plus && last.form == Form::tokens && last.into == absent && !last.after;
        if (item.form != Form::later || (loop.parts.size() > 1 && !isSeparator)) return loop;
        const grammar::Parser& call = planned.parts[0];
        // The skim of a recursive item is remembered, which keeps nested deferrals linear.
        if (context_.plan.routines[call.index].recursive ||
            storages_[call.production].occurrences[call.occurrence].isRead)
            return loop;

        const RoutineId id{static_cast<int>(context_.plan.routines.size() + repetitions_.size())};
        Parser whole{.form = Form::later, .routine = id, .use = item.use, .after = item.after};
        item = {.form = Form::child, .routine = item.routine, .use = item.use};
        markKnownTokens(loop, false);
        repetitions_.push_back({context_.plan.routines[call.index].name + " repeated",
                                {.parse = nullptr,
                                 .index = static_cast<std::uint16_t>(id.index),
                                 .nodeWords = 1,
                                 .recursive = false,
                                 .ranked = false,
                                 .givesFrame = false,
                                 .isRepetition = true},
                                std::move(loop)});
        return whole;
    }

    [[nodiscard]] std::span<const Symbol> itemsOf(int production) const {
        return context_.spec.productions[production].items;
    }

    Parser rulesBefore(int production, int item) {
        ProcedureId rules = alternatives_[production].action(item);
        const bool mayBeEmpty = shortest_.canBeEmpty(itemsOf(production).first(item));
        const agrt::SpanEnd end = mayBeEmpty ? agrt::SpanEnd::lastTokenIfAny : agrt::SpanEnd::lastToken;
        if (item == 1 && context_.nodes.sharedWithChild.contains(production)) return action(rules);
        // The span must end even if there are no rules.
        if (!rules && item == std::ssize(itemsOf(production))) return {.form = Form::action, .spanEnd = end};
        return action(rules, end);
    }

    Parser frame(const grammar::Frame& planned, Parser subject) {
        AlternativeLowering& first = alternatives_[planned.productions.front()];
        const FrameId id = first.storage.frame;
        const bool isDeferred = context_.schedule.productions[planned.productions.front()].deferred.has_value();
        const auto [start, isNew] = starts_.try_emplace(id);
        if (isNew) {
            Builder out(context_,
                        Procedure{.name = "start " + context_.nameOf(planned.productions.front()), .frame = id});
            std::set<Operand> started;
            for (const int production : planned.productions) alternatives_[production].startFrame(out, started);
            start->second = out.finishUnlessEmpty();
            if (isDeferred) first.defer();
        }
        return {.form = Form::frame,
                .after = isDeferred ? first.endFrame() : ProcedureId{},
                .frame = id,
                .parts = {sequence({action(start->second), std::move(subject)})}};
    }

    Parser tokens(const grammar::Parser& parser) {
        Parser lowered{.form = Form::tokens, .tokens = {parser.tokens.begin(), parser.tokens.end()}};
        if (parser.occurrence == absent) return lowered;
        AlternativeLowering& owner = alternatives_[parser.production];
        lowered.into = owner.storage.occurrences[parser.occurrence].node.index;
        lowered.after = owner.afterChild(parser.occurrence);
        return lowered;
    }

    Parser call(const grammar::Parser& parser) {
        AlternativeLowering& owner = alternatives_[parser.production];
        const grammar::Routine& callee = context_.plan.routines[parser.index];
        const RoutineId routine{parser.index};
        if (callee.takesLeft)
            return sequence(
                {{.form = Form::handOver, .routine = routine}, action(owner.leftOperand(parser.occurrence))});

        const bool waits = context_.schedule.productions[parser.production].deferred &&
                           !context_.facts.nonterminals[callee.nonterminal].framed;
        const int level = parser.level == grammar::previousTokenLevel ? agrt::Use::levelOfOperator : parser.level;
        const Operand node = owner.storage.occurrences[parser.occurrence].node;
        return {.form = waits ? Form::later : Form::child,
                .routine = routine,
                .use = {.occurrence = parser.occurrence, .level = level},
                .bracketSteps = waits ? lowerBracketSteps(context_, parser) : std::span<const agrt::BracketStep>(),
                .into = node == self ? Parser::ownNode : node.index,
                .before = owner.beforeChild(parser.occurrence),
                .after = owner.afterChild(parser.occurrence)};
    }

    Context& context_;
    std::vector<Storage> storages_;
    std::deque<AlternativeLowering> alternatives_;
    grammar::ShortestSentences shortest_;
    std::map<FrameId, ProcedureId> starts_;
    std::vector<Routine> repetitions_; ///< They come after the routines of the plan.
};

} // namespace

void lowerGrammar(Context& context) { GrammarLowering(context).run(); }

} // namespace ag::lower
