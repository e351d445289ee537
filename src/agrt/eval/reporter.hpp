#pragma once

#include <agrt/api/language.hpp>
#include <agrt/eval/findings.hpp>
#include <agrt/types/printer.hpp>

namespace agrt {

/// The place of something that the program did not write. A note there is dropped.
inline constexpr Span nowhere{~0U, ~0U};

/// Collects the diagnostics of one check. A rule reports with `begin`, any number of `say` and `note`, and `end`.
class Reporter {
public:
    /// While a message is worded, nothing is reported and nothing deferred is computed.
    class Wording {
    public:
        explicit Wording(Reporter& reporter) : reporter_(reporter) { ++reporter_.wording_; }
        Wording(const Wording&) = delete;
        ~Wording() { --reporter_.wording_; }

    private:
        Reporter& reporter_;
    };

    explicit Reporter(Evaluator& evaluator) : evaluator_(evaluator) {}

    /// Being cold, it moves the code that words a message out of the way.
    [[gnu::cold]] void begin();
    void say(Span where, Text message);
    /// The same without making a Text of it.
    void say(Span where, std::initializer_list<Piece> message);
    void note(Span where, Text message);
    /// Several messages become one, at `here`.
    void end(Span here, const char* code, Severity severity = Severity::error);

    /// One of the checker's own diagnostics.
    void error(Span where, const char* code, std::string message, Span noteAt = nowhere, const char* note = "");
    /// A rule met a case that its author did not foresee.
    [[gnu::cold]] void ruleFailed(Span where, std::string_view cause);

    [[nodiscard]] bool isWording() const { return wording_ != 0; }
    Findings& findings() { return findings_; }

private:
    void add(const Diagnostic& diagnostic);
    void startSaying(Span where);
    void explainLookAlikes();

    Evaluator& evaluator_;
    int wording_ = 0;
    Diagnostic draft_;
    int messages_ = 0;
    Findings findings_;
};

} // namespace agrt
