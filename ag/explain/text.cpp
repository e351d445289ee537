#include "ag/explain/text.hpp"

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/messages/printer.hpp>

#include <fmt/format.h>

#include <deque>
#include <set>

namespace ag::explain {
namespace {

class TextWriter {
public:
    TextWriter(Derivations& derivations, agrt::Span focus) : derivations_(derivations), focus_(focus) {}

    std::string write(const std::vector<Fact>& roots, unsigned steps) && {
        if (const int family = derivations_.history().familyAt(focus_.begin); family >= 0) firstNameOf(family);
        for (const Fact& root : roots) {
            if (!text_.empty()) text_ += '\n';
            chosen_.clear();
            written_.clear();
            chooseSteps(root, steps);
            writeFact(root, "", "");
        }
        if (cut_) text_ += "Lines that end in '...' go on: explain their place, or raise --steps.\n";
        return std::move(text_);
    }

private:
    /// Breadth first, so that a long first operand does not crowd out the second.
    void chooseSteps(const Fact& root, unsigned steps) {
        for (std::deque<int> waiting{root.step}; !waiting.empty() && chosen_.size() < steps; waiting.pop_front()) {
            const int number = waiting.front();
            if (number == absent || chosen_.contains(number)) continue;
            Step& step = chosen_[number] = derivations_.step(number);
            omitted_[number] = omitReads(step.reads);
            for (const Fact& read : step.reads) waiting.push_back(read.step);
        }
    }

    std::size_t omitReads(std::vector<Fact>& reads) const {
        if (reads.size() <= maxReads) return 0;
        const auto rest = std::remove_if(reads.begin() + maxReads, reads.end(),
                                         [&](const Fact& read) { return read.subject != focus_; });
        const auto count = static_cast<std::size_t>(reads.end() - rest);
        reads.erase(rest, reads.end());
        return count;
    }

    /// Each family gets the next free letters when it first appears. The page's `Naming` does the same.
    int firstNameOf(int family) {
        const auto [entry, isNew] = firstNames_.try_emplace(family, names_);
        if (isNew) names_ += derivations_.history().familySizes()[family];
        return entry->second;
    }

    std::string named(const ValueText& value) {
        std::string text;
        for (const auto& piece : value.pieces())
            if (const auto* const variable = std::get_if<TypeVariable>(&piece))
                text += agrt::variableName(firstNameOf(variable->family) + variable->number);
            else
                text += std::get<std::string>(piece);
        return text;
    }

    void writeFact(const Fact& fact, const std::string& lead, const std::string& indent) {
        const std::string subject = describeSubject(derivations_.result(), fact);
        text_ += lead + fact.label + (fact.value ? " = " + named(*fact.value) : "") +
                 (subject.empty() ? "" : "  " + subject);
        const auto step = chosen_.find(fact.step);
        if (fact.step == absent) {
            text_ += '\n';
        } else if (step == chosen_.end()) {
            text_ += " ...\n";
            cut_ = true;
        } else if (!written_.insert(fact.step).second) {
            text_ += "  (see above)\n";
        } else {
            text_ += '\n';
            writeStep(step->second, omitted_[fact.step], indent);
        }
    }

    void writeStep(const Step& step, std::size_t omitted, const std::string& indent) {
        const std::string margin = indent + (step.reads.empty() ? "  " : "│ ");
        text_ += fmt::format("{}by {} ({}): {}\n", margin, step.heading, agrt::printable(step.place), step.rule);
        for (const std::string& failure : step.failures) text_ += fmt::format("{}failed: {}\n", margin, failure);
        for (const Fact& read : step.reads) {
            const bool isLast = &read == &step.reads.back() && omitted == 0;
            writeFact(read, indent + (isLast ? "└─ " : "├─ "), indent + (isLast ? "   " : "│  "));
        }
        if (omitted > 0) text_ += fmt::format("{}└─ and {} more\n", indent, omitted);
    }

    Derivations& derivations_;
    agrt::Span focus_;
    std::map<int, Step> chosen_;
    std::map<int, std::size_t> omitted_; ///< By step, how many of its reads.
    std::map<int, int> firstNames_;
    int names_ = 0;
    std::set<int> written_;
    std::string text_;
    bool cut_ = false;
};

} // namespace

std::string derivationText(Derivations& derivations, const std::vector<Fact>& facts, agrt::Span focus, unsigned steps) {
    return TextWriter(derivations, focus).write(facts, steps);
}

std::string describeSubject(const agrt::Result& result, const Fact& fact) {
    if (!fact.subject) return fact.remark.empty() ? "" : '(' + agrt::printable(fact.remark) + ')';
    const agrt::Location where = result.locate(*fact.subject);
    const auto [line, column] = where.source->position(where.span.begin);
    const std::string file = where.source == &result.source() ? "" : agrt::printable(where.source->name()) + ':';
    return fmt::format("for `{}`{}{} at {}{}:{}", shortened(where.text(), maxPhraseLength),
                       fact.remark.empty() ? "" : " ", fact.remark, file, line, column);
}

} // namespace ag::explain
