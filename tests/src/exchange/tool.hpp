#pragma once

#include "modules.hpp"

#include "tests/support/messages.hpp"

#include <gtest/gtest.h>

namespace agrt {

using support::messagesOf;
using Imports = std::vector<Interface>;

struct Tool {
    const Language& language;

    [[nodiscard]] Interface exported(const std::string& name, const std::string& text,
                                     const Imports& imports = {}) const {
        const Result result = check(language, Source(name, text), {.imports = imports, .exports = true});
        EXPECT_EQ(messagesOf(result), "") << text;
        return result.exported();
    }
    [[nodiscard]] std::string messages(const std::string& text, const Imports& imports) const {
        return messagesOf(check(language, Source("main", text), {.imports = imports}));
    }
    [[nodiscard]] std::string refusal(const Imports& imports) const {
        return support::refusalOf<BadInterface>([&] { return messages("", imports); });
    }
};

inline const Tool modules{modules_checker::language()};

} // namespace agrt
