#pragma once

#include <string>

namespace ag {

struct Generated {
    std::string stem;    ///< The spec's file name without `.ag`.
    std::string header;  ///< stem.hpp
    std::string source;  ///< stem.cpp
    std::string main;    ///< stem_main.cpp
    std::string views{}; ///< stem_views.hpp
};

} // namespace ag
