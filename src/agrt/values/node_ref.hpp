// Phrases and tokens, as rules see them: a few words, of which the first is the span.
#pragma once

#include <agrt/values/value.hpp>

#include <array>
#include <bit>

namespace agrt {

/// One word of a node, or of the globals.
template <class T>
struct Member {
    std::size_t word;
};

/// The address of a node's words. Unlike other values, it lasts only as long as the frame that holds them.
struct NodeRef {
    Word bits;

    static constexpr int spanWord = 0;
    static constexpr int nameWord = 1;  ///< Of a token.
    static constexpr int entryWord = 2; ///< Of a token that is declared.
    static constexpr int frameWord = 1; ///< Of what a routine gives back in place of a node that is in a frame.

    static NodeRef at(const Word* words) { return {wordFor(words)}; }

    [[nodiscard]] bool isError() const { return isErrorWord(bits); }
    [[nodiscard]] Word* words() const { return addressIn<Word>(bits); }
    [[nodiscard]] Span span() const { return std::bit_cast<Span>(words()[spanWord]); }

    void setSpan(Span span) const {
        // A load that spans two recent stores stalls, so the compiler must not store only the half that changed.
        auto whole = std::bit_cast<Word>(span);
        asm("" : "+r"(whole));
        words()[spanWord] = whole;
    }

    template <class T>
    T operator[](Member<T> member) const {
        return std::bit_cast<T>(words()[member.word]);
    }
    template <class T>
    void set(Member<T> member, std::type_identity_t<T> value) const {
        words()[member.word] = std::bit_cast<Word>(value);
    }
};

// GCC merges rules that have the same code, and then measures the words of one by the frame of the other.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
/// Room for a node, or for the globals.
template <std::size_t Count>
struct Words {
    std::array<Word, Count> words;

    operator NodeRef() const { return NodeRef::at(words.data()); } // NOLINT(google-explicit-constructor)
    operator Any() const { return wordFor(words.data()); }         // NOLINT(google-explicit-constructor)

    template <class T>
    T operator[](Member<T> member) const {
        return std::bit_cast<T>(words[member.word]);
    }
    template <class T>
    void set(Member<T> member, std::type_identity_t<T> value) {
        words[member.word] = std::bit_cast<Word>(value);
    }
};
#pragma GCC diagnostic pop

using TokenWords = Words<NodeRef::entryWord + 1>;

/// The node of the alternative whose rules are running. A primitive reads its span only to report.
struct Here {
    NodeRef node;

    Here(const auto& given) : node(given) {} // NOLINT(google-explicit-constructor)
    [[nodiscard]] Span span() const { return node.span(); }
};

/// The error value is like a token that error recovery inserted.
inline Token tokenOf(NodeRef token) {
    return token.isError() ? Token{} : Token{token.span(), static_cast<NameId>(token.words()[NodeRef::nameWord])};
}

} // namespace agrt
