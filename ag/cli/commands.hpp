#pragma once

#include <agrt/cli/options.hpp>

/// Each command has a file of its own here and a row in the table in main.cpp. It gets its usage, to which it adds its
/// options, and gives the exit status.
namespace ag::cli {

int check(agrt::Usage usage, agrt::Arguments arguments);
int gen(agrt::Usage usage, agrt::Arguments arguments);
int build(agrt::Usage usage, agrt::Arguments arguments);
int run(agrt::Usage usage, agrt::Arguments arguments);
int test(agrt::Usage usage, agrt::Arguments arguments);
int lsp(agrt::Usage usage, agrt::Arguments arguments);
int explainPlace(agrt::Usage usage, agrt::Arguments arguments);
int writeReference(agrt::Usage usage, agrt::Arguments arguments);
int newProject(agrt::Usage usage, agrt::Arguments arguments);
int upgradeInterfaces(agrt::Usage usage, agrt::Arguments arguments);

} // namespace ag::cli
