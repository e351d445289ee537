#pragma once

#include <agrt/cli/report.hpp>

namespace agrt {

/// What --fix does before the files are checked as usual. A file that cannot be written goes to the printer as trouble.
void fixFiles(const Language& language, CheckOptions options, const CheckerSettings& settings, ReportPrinter& printer);

} // namespace agrt
