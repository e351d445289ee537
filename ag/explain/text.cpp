#include "ag/explain/text.hpp"

#include "ag/explain/phrasing.hpp"

#include <agrt/diagnostics/excerpt.hpp>

#include <fmt/format.h>

#include <deque>
#include <set>

namespace ag::explain {
namespace {

class TextWriter {
public:
    explicit TextWriter(Derivations& derivations) : derivations_(derivations) {}

    std::string write(const Fact& root, unsigned steps) && {
        chooseSteps(root, steps);
        writeFact(root, "", "");
        if (cut_) text_ += "Lines that end in '...' go on: explain their place, or raise --steps.\n";
        return std::move(text_);
    }

private:
    /// Breadth first, so that a long first operand does not crowd out the second.
    void chooseSteps(const Fact& root, unsigned steps) {
        for (std::deque<int> waiting{root.step}; !waiting.empty() && chosen_.size() < steps; waiting.pop_front()) {
            const int number = waiting.front();
            if (number == absent || chosen_.contains(number)) continue;
            for (const Fact& read : (chosen_[number] = derivations_.step(number)).reads) waiting.push_back(read.step);
        }
    }

    void writeFact(const Fact& fact, const std::string& lead, const std::string& indent) {
        const std::string subject = describeSubject(derivations_.result().source(), fact);
        text_ += lead + fact.label + (fact.value ? " = " + *fact.value : "") + (subject.empty() ? "" : "  " + subject);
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
            writeStep(step->second, indent);
        }
    }

    void writeStep(const Step& step, const std::string& indent) {
        const std::string margin = indent + (step.reads.empty() ? "  " : "│ ");
        text_ += fmt::format("{}by {} ({}): {}\n", margin, step.heading, agrt::printable(step.place), step.rule);
        for (const std::string& failure : step.failures) text_ += fmt::format("{}failed: {}\n", margin, failure);
        for (const Fact& read : step.reads) {
            const bool isLast = &read == &step.reads.back() && step.omittedReads == 0;
            writeFact(read, indent + (isLast ? "└─ " : "├─ "), indent + (isLast ? "   " : "│  "));
        }
        if (step.omittedReads > 0) text_ += fmt::format("{}└─ and {} more\n", indent, step.omittedReads);
    }

    Derivations& derivations_;
    std::map<int, Step> chosen_;
    std::set<int> written_;
    std::string text_;
    bool cut_ = false;
};

} // namespace

std::string derivationText(Derivations& derivations, const Fact& fact, unsigned steps) {
    return TextWriter(derivations).write(fact, steps);
}

std::string describeSubject(const agrt::Source& program, const Fact& fact) {
    if (!fact.subject) return fact.remark.empty() ? "" : '(' + agrt::printable(fact.remark) + ')';
    const auto [line, column] = program.position(fact.subject->begin);
    return fmt::format("for `{}`{}{} at {}:{}", shortened(program.text(*fact.subject), longestPhrase),
                       fact.remark.empty() ? "" : " ", fact.remark, line, column);
}

} // namespace ag::explain
