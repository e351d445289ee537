#pragma once

#include <agrt/lex/name_table.hpp>
#include <agrt/types/inference.hpp>

#include <functional>
#include <string>
#include <utility>

namespace agrt {

class Reporter;

/// 'a to 'z, and then 'a1.
std::string variableName(std::size_t index);

/// Turns values into text.
class Printer {
public:
    /// How many constructors of a type, or items of a list, are printed. Shared parts can make a type enormous.
    static constexpr int maxShownInMessages = 100;
    static constexpr int maxShownInValues = 2000;

    struct Shown {
        Type type;
        std::string text;
    };

    /// What is known of the text that is being put together.
    struct Message {
        Span place{};
        bool byItself = false;
        bool isWhole = false; ///< It is a Text that rules compute with, so nothing is left out.
        bool insideType = false;
        bool metError = false;
        int budget = 0;
        Type scheme{}; ///< The innermost that is being printed.
        std::vector<Word> variables{};
        std::vector<Shown> shown{};
        std::vector<Word> enclosing{}; ///< The types being printed, if it is whole.
    };

    /// `show` gives the error value for a type without one.
    Printer(Situation& situation, NameTable& texts, TypeTable& types, Inference& inference, Reporter& reporter,
            std::function<Text(Type)> show)
        : situation_(situation), texts_(texts), types_(types), inference_(inference), reporter_(reporter),
          show_(std::move(show)) {}

    /// Each `{}` in the pattern stands for the next sort and value, and `{{` for a brace.
    /// The error value if it would show one, except within the message of an error, which shows it as "?".
    Text format(Span here, std::string_view pattern, Several values);
    void append(std::string& out, Span here, std::string_view pattern, Several values);
    /// One value by itself, with variables that were never quantified marked as weak. Computes and reports nothing.
    std::string print(const SortInfo& sort, Word word);
    /// Runs rules whose texts print values in that way.
    void inspect(const std::function<void()>& rules);

    /// Variables are named afresh in each message.
    void startMessage();
    /// The whole types in this message so far.
    [[nodiscard]] const std::vector<Shown>& shown() const { return message_.shown; }
    [[nodiscard]] bool metError() const { return message_.metError; }
    [[nodiscard]] Span place() const { return message_.place; }
    Message exchangeMessage(Message other) { return std::exchange(message_, std::move(other)); }

private:
    void append(std::string& out, const SortInfo& sort, Word word);
    /// Puts the separator before an item of a list or scope. False if the rest is left out.
    bool startItem(std::string& out, int index) const;
    [[nodiscard]] int mostShown() const { return message_.byItself ? maxShownInValues : maxShownInMessages; }
    void appendItems(std::string& out, const SortInfo& sort, Word word);
    /// Like `append`, but a list has brackets.
    void appendEnclosed(std::string& out, const SortInfo& sort, Word word);
    void appendWholeType(std::string& out, Type type);
    void appendType(std::string& out, Type type);
    void appendBody(std::string& out, Type type);
    void appendParts(std::string& out, Type type);
    void appendVariable(std::string& out, Type variable);

    Situation& situation_;
    NameTable& texts_;
    TypeTable& types_;
    Inference& inference_;
    Reporter& reporter_;
    std::function<Text(Type)> show_;
    Message message_;
    Word weakCount_ = 0;
};

} // namespace agrt
