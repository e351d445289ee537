#pragma once

#include <agrt/driver/run.hpp>
#include <agrt/exchange/identities.hpp>

namespace agrt {

/// What comes before and after the program's own text.
class Preparation {
public:
    explicit Preparation(Run& state) : state_(state) {}

    /// Makes a fresh check that has all that is predeclared. Gives the prelude that does not parse, if any.
    const Source* prepare(std::size_t stackBytes, std::size_t valueBytes);
    /// Makes it the check's text.
    void read(const Source& source);
    void startText();
    TokenWindow scan(int start);
    /// Makes the interface, if one is wanted and there are no errors.
    void exportProgram();

private:
    /// Checks some of the preludes and preambles, and gives the first that does not parse.
    const Source* declareFrom(std::size_t first, std::size_t end);
    void declareFromOutside();
    void identifyPredeclared();

    Run& state_;
    exchange::Identities identities_;
};

} // namespace agrt
