#pragma once

#include "ag/emit/layout.hpp"

namespace ag::emit {

/// Writes the terms of one C++ function, in which `c` is the checker, `here` the span of the current alternative and
/// `f`, in a production, its frame.
class TermWriter {
public:
    TermWriter(Unit& unit, Code& out, const std::vector<Variable>& variables);
    TermWriter(Unit& unit, Code& out, int production, const Layout& layout);

    /// Names a variable that the caller declares.
    const std::string& parameter(int variable);
    /// Declares the variables that the term binds. They start as the error value.
    void declareVariables(const Term& term);

    /// Writes what must come first, and gives an expression that is to be used once, in the next statement.
    std::string value(const Term& term);
    void assign(const std::string& target, const Term& term);
    void statement(const Term& term);
    /// The value, with its lists in lasting storage.
    std::string lasting(const Term& term);
    [[nodiscard]] const std::string& variable(int index) const { return variableNames_[index]; }

private:
    /// What the yields of a comprehension go into.
    struct Collector {
        std::string target;
        std::string fold; ///< Empty to append to a list.
        std::string failed;
    };

    std::string temporary() { return "t" + std::to_string(++temporaries_); }
    std::string hold(const Sort& sort, const std::string& expression);
    /// Computes it only if no earlier statement that is sure to have run has done so.
    std::string reuse(const Sort& sort, const std::string& expression);
    /// An expression that may be used any number of times.
    std::string held(const Term& term);
    std::string values(const std::vector<Term>& terms);
    std::string throughTemporary(const Term& term);
    std::string read(const Term& term);
    std::string list(const Term& term);
    /// A text or a format, as a list of agrt::Piece.
    std::string pieces(const Term& term);
    std::string place(const Term& term, std::string_view fallback = "here");
    std::string textOf(const Term& term);
    std::string construct(const Term& term);
    std::string call(const Term& term);
    std::string builtin(const Term& term);
    std::string equal(const Term& term);
    std::string logic(const Term& term);
    std::string lookUp(const Term& term);
    std::string inScopeOfToken(const Term& term, const std::string& expression);
    /// Like `value`, but a list may be given as an agrt::Projection, which is not stored.
    std::string items(const Term& term);
    std::string collect(const Term& term, const std::string& fold);

    void assignChoice(const std::string& target, const Term& term);
    void assignOrElse(const std::string& target, const Term& term);
    void ifElse(const Term& term);
    void spoilCollectionIfError(const std::string& subject);
    void forEach(const Term& term);
    void spoilUnreachedEntries(const Term& loop, const std::vector<std::string>& sources);
    void setEntry(const Term& term);
    void report(const Term& term);
    void say(const char* verb, const Term& where, const Term& message);

    /// Binds the pattern's variables, and gives the Bool that says whether it matched.
    std::string match(const Term& pattern, const std::string& subject);
    std::string matchType(const Term& pattern, const std::string& subject);
    std::string matchParts(const std::string& test, const std::vector<std::pair<const Term*, std::string>>& parts);

    Unit& unit_;
    Code& out_;
    const std::vector<Variable>& variables_;
    const Production* production_ = nullptr;
    const schedule::Timetable* table_ = nullptr;
    const Layout* layout_ = nullptr;
    std::vector<std::string> variableNames_;
    Namer locals_;
    int temporaries_ = 0;
    std::vector<Collector> collectors_;
    std::map<std::string, std::pair<std::string, int>> known_; ///< By expression: its temporary, and the block of that.
    int wording_ = 0; ///< How many messages are being written, one inside another.
};

} // namespace ag::emit
