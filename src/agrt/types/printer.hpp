#pragma once

#include <agrt/types/type_table.hpp>

#include <string>

namespace agrt {

/// A plain stretch of a string in the spec, or a value in its braces.
struct Piece {
    Piece(const char* text) : sort(nullptr), word(wordFor(text)) {} // NOLINT(google-explicit-constructor)
    template <Storable T>
    Piece(const SortInfo& sort, T value) : sort(&sort), word(value.bits) {}

    const SortInfo* sort;
    Word word;
};

/// Turns values into text. Printing never computes a lazy part and never reports, so it cannot change a verdict.
class Printer {
public:
    /// How many constructors of a type, or items of a list, are printed. Shared parts can make a type enormous.
    static constexpr int maxShownInMessages = 100;
    static constexpr int maxShownInValues = 2000;

    struct Shown {
        Type type;
        std::string text;
    };

    explicit Printer(Evaluator& evaluator) : evaluator_(evaluator) {}

    Text format(std::initializer_list<Piece> pieces);
    void append(std::string& out, std::initializer_list<Piece> pieces);
    /// One value by itself, with variables that were never quantified marked as weak.
    std::string print(const SortInfo& sort, Word word);

    /// Variables are named afresh in each message.
    void startMessage();
    /// The whole types in this message so far.
    [[nodiscard]] const std::vector<Shown>& shown() const { return shown_; }

private:
    void append(std::string& out, const SortInfo& sort, Word word);
    /// Puts the separator before an item of a list or scope. False if the rest is left out.
    bool startItem(std::string& out, int index) const;
    [[nodiscard]] int mostShown() const { return byItself_ ? maxShownInValues : maxShownInMessages; }
    void appendWholeType(std::string& out, Type type);
    void appendType(std::string& out, Type type);
    void appendParts(std::string& out, Type type);
    void appendVariable(std::string& out, Type variable);

    Evaluator& evaluator_;
    bool byItself_ = false;
    bool insideType_ = false;
    int budget_ = 0;
    std::vector<Word> variables_;
    std::vector<Shown> shown_;
    Word weakCount_ = 0;
};

} // namespace agrt
