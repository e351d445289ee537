#include <agrt/primitives/files.hpp>

namespace agrt::primitive {

namespace {

NodeRef loadFile(Check& c, Here here, Text path, NodeRef blamed, Files::Loading loading) {
    if (path.isError() || blamed.isError()) return {};
    if (c.files != nullptr) return c.files->load(c.texts.view(path), loading, here.span(), blamed.span());
    c.reporter.error(blamed.span(), "import", "a prelude or a preamble cannot load a file");
    return {};
}

} // namespace

NodeRef load(Check& c, Here here, Text path, NodeRef blamed) {
    return loadFile(c, here, path, blamed, Files::Loading::whole);
}

NodeRef loadLazily(Check& c, Here here, Text path, NodeRef blamed) {
    return loadFile(c, here, path, blamed, Files::Loading::lazily);
}

Text ownPath(Check& c, Here here) {
    return c.texts.textOf(c.files != nullptr ? c.files->pathAt(here.span().begin) : c.source->name());
}

} // namespace agrt::primitive
