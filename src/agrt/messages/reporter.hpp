#pragma once

#include <agrt/messages/findings.hpp>
#include <agrt/messages/printer.hpp>
#include <agrt/values/language.hpp>

#include <optional>

namespace agrt {

/// The place of something that the program did not write. A note there is dropped.
inline constexpr Span nowhere{~0U, ~0U};

/// Collects the diagnostics of one check. A rule reports with `begin`, any number of `say`, `note` and fixes, and
/// `end`.
class Reporter {
public:
    /// What the text that is being put together is for.
    enum class Purpose {
        none,
        value,      ///< A warning, or a Text that prints a type. What goes wrong in it is reported.
        error,      ///< Nothing else is reported, since this error explains any error value.
        inspection, ///< For a tool, so nothing is reported and nothing deferred is computed.
    };

    /// Lasts while a value is printed. Within an error or an inspection, the purpose stays that.
    class Printing {
    public:
        Printing(Reporter& reporter, Purpose purpose) : reporter_(reporter), outer_(reporter.draft_.purpose) {
            reporter_.draft_.purpose = std::max(outer_, purpose);
        }
        Printing(const Printing&) = delete;
        ~Printing() { reporter_.draft_.purpose = outer_; }

    private:
        Reporter& reporter_;
        Purpose outer_;
    };

    /// Sets the text that is being put together aside, while rules run that it has asked for a value.
    class Aside {
    public:
        explicit Aside(Reporter& reporter) : reporter_(reporter) { reporter_.suspend(); }
        Aside(const Aside&) = delete;
        ~Aside() { reporter_.resume(); }

    private:
        Reporter& reporter_;
    };

    Reporter(Situation& situation, NameTable& texts, TypeTable& types, Inference& inference, Printer& printer)
        : situation_(situation), texts_(texts), types_(types), inference_(inference), printer_(printer) {}

    /// Being cold, it moves the code that words a message out of the way.
    [[gnu::cold]] void begin(Severity severity = Severity::error);
    void say(Span where, Text message);
    /// The same without making a Text of it.
    void say(Span where, std::string_view pattern, Several values);
    void note(Span where, Text message);
    /// A fix is `beginFix`, its replacements and `endFix`. It is dropped if a place is nowhere or a text has no value.
    void beginFix();
    void replace(Span where, Text text);
    /// Also takes the blanks that would be left over.
    void remove(Span where);
    void endFix(Text title);
    /// Several messages become one, at `here`. A warning that holds the error value is dropped.
    void end(Span here, const char* code);

    /// One of the checker's own diagnostics.
    void error(Span where, const char* code, std::string message, Span noteAt = nowhere, const char* note = "");
    void error(Diagnostic diagnostic);
    /// A rule met a case that its author did not foresee.
    [[gnu::cold]] void ruleFailed(Span where, std::string_view cause);

    /// Reports, unless the type is the error value, and gives the error value.
    [[gnu::cold]] Word lacksPart(Type type, const char* name, Span here);
    /// Gives the error value to an attribute that its equation did not reach. The check will end with an error.
    [[gnu::cold]] void leaveUndefined(Entry entry, int index, const char* reason);

    /// An error value has arisen for which some rule should report an error. `failClosed` sees to it if none does.
    [[gnu::cold]] void expectError(Span where, std::string_view cause);
    /// Ends a check: if an error value arose and there is no error, reports the first such value.
    void failClosed();

    [[nodiscard]] Purpose purpose() const { return draft_.purpose; }
    [[nodiscard]] bool isWording() const { return draft_.purpose != Purpose::none; }
    [[nodiscard]] bool isMuted() const { return draft_.purpose >= Purpose::error; }
    Findings& findings() { return findings_; }

private:
    struct Draft {
        Diagnostic diagnostic;
        const char* code = nullptr; ///< The one in `diagnostic`. Errors come in runs, so it seldom needs copying.
        Printer::Message beforeFix; ///< What the printer knew of the message, while a fix is put together.
        bool fixHasFailed = false;
        Purpose purpose = Purpose::none;
        int messages = 0;
        int ignored = 0;         ///< How many reports have begun inside it while it was muted.
        bool interrupts = false; ///< It began inside another text, which was suspended.
    };

    void suspend();
    void resume();
    void add(const Diagnostic& diagnostic);
    void startSaying(Span where);
    void explainLookAlikes();
    /// The first pair of nominal types at which two types that print alike differ, or else the types themselves.
    std::pair<Type, Type> differingNominals(Type a, Type b, int depth = 0);

    Situation& situation_;
    NameTable& texts_;
    TypeTable& types_;
    Inference& inference_;
    Printer& printer_;
    Draft draft_;
    std::vector<std::pair<Draft, Printer::Message>> suspended_;
    std::optional<Diagnostic> expected_;
    Findings findings_;
};

} // namespace agrt
