#pragma once

#include <agrt/types/type_table.hpp>

#include <string>
#include <utility>

namespace agrt {

/// A plain stretch of a string in the spec, or a value in its braces.
struct Piece {
    Piece(const char* text) : sort(nullptr), word(wordFor(text)) {} // NOLINT(google-explicit-constructor)
    template <Storable T>
    Piece(const SortInfo& sort, T value) : sort(&sort), word(value.bits) {}

    const SortInfo* sort;
    Word word;
};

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
        bool insideType = false;
        bool metError = false;
        int budget = 0;
        std::vector<Word> variables{};
        std::vector<Shown> shown{};
    };

    explicit Printer(Evaluator& evaluator) : evaluator_(evaluator) {}

    /// The error value if it would show one, except within the message of an error, which shows it as "?".
    Text format(Span here, std::initializer_list<Piece> pieces);
    void append(std::string& out, Span here, std::initializer_list<Piece> pieces);
    /// One value by itself, with variables that were never quantified marked as weak. Computes and reports nothing.
    std::string print(const SortInfo& sort, Word word);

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
    void appendWholeType(std::string& out, Type type);
    void appendType(std::string& out, Type type);
    void appendParts(std::string& out, Type type);
    void appendVariable(std::string& out, Type variable);

    Evaluator& evaluator_;
    Message message_;
    Word weakCount_ = 0;
};

} // namespace agrt
