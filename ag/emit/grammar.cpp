#include "ag/emit/parts.hpp"

#include "ag/grammar/sentences.hpp"

#include <algorithm>

namespace ag::emit {

namespace {

using Form = plan::Parser::Form;

/// Prints parsers as X3 expressions.
class GrammarWriter {
public:
    GrammarWriter(const Unit& unit, const std::vector<Layout>& layouts)
        : unit_(unit), layouts_(layouts), shortest_(unit.spec) {
        for (const plan::Routine& routine : unit.plan.routines) {
            findSeenTokens(routine.start, false);
            if (routine.tails) findSeenTokens(*routine.tails, false);
        }
    }

    [[nodiscard]] std::string routine(const plan::Routine& routine, bool ranked) const {
        if (!routine.tails) return print(routine.start, 1);
        std::vector<std::string> parts{print(routine.start, 2)};
        for (const plan::Parser& tail : routine.tails->parts) parts.push_back(print(tail, 2));
        return apply(fmt::format("climb<{}, {}>", decisionName(routine.tails->index), ranked), parts, 1);
    }

private:
    /// Notes the tokens that start a branch, which its decision has checked already. Gives whether the next token
    /// is still such a one after the parser.
    bool findSeenTokens(const plan::Parser& parser, bool seen) {
        if (parser.form == Form::tokens && seen) seen_.insert(&parser);
        const bool branches = parser.form == Form::choice || parser.form == Form::star;
        for (const plan::Parser& part : parser.parts)
            seen = findSeenTokens(part, branches || (seen && parser.form != Form::plus));
        return seen && !branches && parser.form != Form::plus && parser.form != Form::tokens &&
               parser.form != Form::call;
    }

    static std::string newLine(int depth) { return "\n" + std::string(4 * static_cast<std::size_t>(depth), ' '); }

    /// On one line if they fit, and else each on its own.
    static std::string arrange(const std::vector<std::string>& parts, const std::string& separator, int depth,
                               std::string_view beforeBroken) {
        const std::string flat = fmt::format("{}", fmt::join(parts, separator + " "));
        if (flat.find('\n') == std::string::npos && flat.size() + 4 * static_cast<std::size_t>(depth) < lineWidth - 24)
            return flat;
        return fmt::format("{}{}", beforeBroken, fmt::join(parts, separator + newLine(depth)));
    }

    static std::string apply(const std::string& function, const std::vector<std::string>& arguments, int depth) {
        return function + "(" + arrange(arguments, ",", depth + 1, newLine(depth + 1)) + ")";
    }

    [[nodiscard]] std::string print(const plan::Parser& parser, int depth) const {
        const auto combine = [&](const std::string& function) {
            std::vector<std::string> parts;
            for (const plan::Parser& part : parser.parts) parts.push_back(print(part, depth + 1));
            return apply(function, parts, depth);
        };
        switch (parser.form) {
        case Form::tokens: return tokens(parser);
        case Form::call: return call(parser);
        case Form::left: return leftOperand(parser);
        case Form::choice: return combine(fmt::format("choose<{}>", decisionName(parser.index)));
        case Form::star: return combine(fmt::format("star<{}>", decisionName(parser.index)));
        case Form::plus: return combine(fmt::format("plus<{}>", decisionName(parser.index)));
        case Form::frame: {
            const Layout& layout = layouts_[unit_.plan.frames[parser.index].productions.front()];
            return combine(layout.steps.empty() ? fmt::format("frame<{}>", layout.frame)
                                                : fmt::format("deferredFrame<{}, {}>", layout.frame, layout.steps));
        }
        default: break;
        }
        std::vector<std::string> parts;
        appendSequence(parts, parser, depth);
        return parts.empty() ? "nothing" : arrange(parts, " >>", depth, "");
    }

    /// An action goes on the parser before it.
    void appendSequence(std::vector<std::string>& parts, const plan::Parser& parser, int depth) const {
        if (parser.form == Form::sequence) {
            for (const plan::Parser& part : parser.parts) appendSequence(parts, part, depth);
        } else if (parser.form != Form::item && parser.form != Form::finish) {
            parts.push_back(print(parser, depth));
        } else if (const std::string action = actionOf(parser); !action.empty()) {
            if (parts.empty()) parts.emplace_back("nothing");
            parts.back() += "[" + action + "]";
        }
    }

    [[nodiscard]] std::string actionOf(const plan::Parser& marker) const {
        const Layout& layout = layouts_[marker.production];
        const std::string& hook = marker.form == Form::finish ? layout.hooks.back() : layout.hooks[marker.index];
        if (hook.empty()) return "";
        const bool completes = marker.form == Form::finish && layout.steps.empty();
        const std::span<const Symbol> items = unit_.spec.productions[marker.production].items;
        const bool early = shortest_.canBeEmpty(marker.form == Form::finish ? items : items.first(marker.index));
        return fmt::format("act{}<{}{}>", early ? "Early" : "", hook,
                           completes ? fmt::format(", {}", marker.production) : "");
    }

    [[nodiscard]] std::string slotOf(const plan::Parser& parser) const {
        if (parser.occurrence == absent) return "nullptr";
        const Layout& layout = layouts_[parser.production];
        return layout.pointerTo(layout.occurrences[parser.occurrence]);
    }

    [[nodiscard]] std::string leftOperand(const plan::Parser& parser) const {
        const Layout& layout = layouts_[parser.production];
        const bool waits = parser.occurrence != absent && !layout.steps.empty();
        return fmt::format("leftOperand<{}{}>", slotOf(parser),
                           waits ? ", " + layout.pointerTo(layout.waiting[parser.occurrence]) : "");
    }

    [[nodiscard]] std::string tokens(const plan::Parser& parser) const {
        std::vector<std::string> arguments;
        const std::string slot = slotOf(parser);
        if (slot != "nullptr") arguments.push_back(slot);
        for (const int token : parser.tokens) arguments.push_back(unit_.names.tokens[token]);
        const std::string_view plain = slot != "nullptr" ? "namedToken" : "token";
        const std::string_view seen = slot != "nullptr" ? "seenNamedToken" : "seenToken";
        return fmt::format("{}<{}>", seen_.contains(&parser) ? seen : plain, fmt::join(arguments, ", "));
    }

    [[nodiscard]] std::string call(const plan::Parser& parser) const {
        const std::string& rule = unit_.routineNames[parser.index];
        if (unit_.plan.routines[parser.index].takesLeft)
            return fmt::format("handOver<{}> >> {}", rule, leftOperand(parser));
        const Layout& layout = layouts_[parser.production];
        const std::string level =
            parser.level == plan::previousTokenLevel ? "levelOfOperator" : std::to_string(parser.level);
        std::vector<std::string> arguments{rule, std::to_string(parser.occurrence), slotOf(parser), level};
        if (!layout.steps.empty())
            arguments.insert(arguments.begin() + 2, layout.pointerTo(layout.waiting[parser.occurrence]));
        if (const std::string& heritage = layout.heritages[parser.occurrence]; !heritage.empty()) {
            const auto& steps = unit_.schedule.productions[parser.production].steps;
            const auto step = std::ranges::find_if(steps, [&](const schedule::Step& each) {
                return each.kind == schedule::Step::Kind::inputs && each.index == parser.occurrence;
            });
            return fmt::format("collected<{}, {}, {}>", fmt::join(arguments, ", "), step - steps.begin(),
                               layout.pointerTo(heritage));
        }
        if (layout.steps.empty() && !layout.exchanges[parser.occurrence].empty())
            arguments.push_back(layout.exchanges[parser.occurrence]);
        const bool whole = parser.index < std::ssize(unit_.spec.nonterminals);
        if (!layout.steps.empty() && whole && unit_.plan.leaps.at({parser.production, parser.occurrence}))
            arguments.push_back(leapName(parser.index));
        if (arguments.back() == "0") arguments.pop_back();
        if (arguments.back() == "nullptr") arguments.pop_back();
        return fmt::format("{}<{}>", layout.steps.empty() ? "child" : "later", fmt::join(arguments, ", "));
    }

    const Unit& unit_;
    const std::vector<Layout>& layouts_;
    plan::ShortestSentences shortest_;
    std::set<const plan::Parser*> seen_;
};

} // namespace

void writeGrammar(Unit& unit, Code& out, const std::vector<Layout>& layouts) {
    const GrammarWriter writer(unit, layouts);
    for (std::size_t i = 0; const plan::Routine& routine : unit.plan.routines) {
        const std::string& rule = unit.routineNames[i++];
        out.line("constexpr auto {}_def =\n    {};", rule, writer.routine(routine, unit.ranked[i - 1]));
        out.line("BOOST_SPIRIT_DEFINE({})", rule);
        out.blank();
    }
    out.open("const Lexeme* Checker::parse(int nonterminal, const Lexeme* first)");
    out.open("switch (nonterminal)");
    for (std::size_t i = 0; i < unit.spec.nonterminals.size(); ++i)
        out.line("case {}: return parseFrom(*this, routineOf<id_{}>, first, {});", i, unit.routineNames[i],
                 unit.schedule.facts.nonterminals[i].hoists);
    out.line("default: return nullptr;");
    out.close();
    out.close();
}

} // namespace ag::emit
