#include "fuzz/promises.hpp"

#include "fuzz/nodes.hpp"

#include <agrt/cli/json_report.hpp>
#include <agrt/cli/symbol_table.hpp>
#include <agrt/diagnostics/render.hpp>

namespace fuzz {
namespace {

bool liesInSource(agrt::Location where) {
    return where.source != nullptr && where.span.begin <= where.span.end &&
           where.span.end <= where.source->text().size();
}

void print(const std::vector<agrt::NamedValue>& attributes) {
    for (const agrt::NamedValue& attribute : attributes) static_cast<void>(attribute.value.text());
}

void examineNode(const agrt::TreeNode& node, const agrt::Source& source) {
    require(liesInSource({&source, node.span()}), "a node lies in its source");
    print(node.attributes());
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
    const agrt::Tree tree = result.tree();
    require(tree.root() || !result.ok(), "a program without errors has a tree");
    for (const agrt::TreeNode& node : nodesOf(tree)) examineNode(node, result.source());
    for (const agrt::Reference& reference : tree.references()) {
        require(liesInSource({&result.source(), reference.span}), "a name lies in its source");
        if (!reference.symbol.declaration()) print(reference.symbol.attributes());
    }
    for (const agrt::Symbol& choice : tree.choices()) print(choice.attributes());
}

} // namespace fuzz
