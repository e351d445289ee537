#include "fuzz/promises.hpp"

#include <agrt/cli/json_report.hpp>
#include <agrt/cli/symbol_table.hpp>
#include <agrt/diagnostics/render.hpp>

namespace fuzz {
namespace {

bool liesInSource(agrt::Location where) {
    return where.source != nullptr && where.span.begin <= where.span.end &&
           where.span.end <= where.source->text().size();
}

void examineNode(const agrt::TreeNode& node, const agrt::Source& source) {
    require(liesInSource({&source, node.span()}), "a node lies in its source");
    for (const agrt::NamedValue& attribute : node.attributes()) static_cast<void>(attribute.value.text());
    for (const std::string_view occurrence : node.production().occurrences)
        for (const agrt::TreeToken& token : node.tokens(occurrence))
            require(liesInSource({&source, token.span}), "a token lies in its source");
}

} // namespace

void require(bool kept, const char* promise) {
    if (!kept) throw std::logic_error(std::string("a promise is broken: ") + promise);
}

void examine(const agrt::Diagnostics& diagnostics) {
    for (const agrt::Diagnostic& diagnostic : diagnostics) {
        require(liesInSource(diagnostic.where), "a diagnostic lies in its source");
        require(!diagnostic.message.empty() && !diagnostic.code.empty(), "a diagnostic has a message and a code");
        for (const agrt::Note& note : diagnostic.notes) require(liesInSource(note.where), "a note lies in its source");
        agrt::render(diagnostic, agrt::Colour::off);
    }
    if (!diagnostics.empty()) agrt::sarifFormat.item(diagnostics.front());
}

void examineTree(const agrt::Language& language, const agrt::Result& result) {
    agrt::symbolTable(language, result);
    const auto root = result.tree().root();
    require(root || !result.ok(), "a program without errors has a tree");
    if (!root) return;
    for (std::vector pending{*root}; !pending.empty();) {
        const agrt::TreeNode node = pending.back();
        pending.pop_back();
        examineNode(node, result.source());
        std::ranges::copy(node.children(), std::back_inserter(pending));
    }
}

} // namespace fuzz
