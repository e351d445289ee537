#pragma once

#include <agrt/lex/lexicon.hpp>
#include <agrt/lex/name_table.hpp>
#include <agrt/lex/pattern_runner.hpp>

namespace agrt {

/// Gives tokens that are spelt apart the name that they share. It works out each spelling once.
class Renamer {
public:
    Renamer(const Lexicon& lexicon, NameTable& names)
        : lexicon_(lexicon), names_(names), patterns_(lexicon.steps), known_(lexicon.namings.size()) {}

    /// The tokens have the names of their own texts.
    void renameAll(std::span<Lexeme* const> tokens);

private:
    NameId nameFor(const Naming& naming, std::string_view text);
    [[nodiscard]] std::string inCase(Naming::Case letters, std::string_view text) const;

    Lexicon lexicon_;
    NameTable& names_;
    PatternRunner patterns_;
    std::vector<std::vector<NameId>> known_; ///< By naming and spelling.
};

} // namespace agrt
