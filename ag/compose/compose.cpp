#include "ag/compose/compose.hpp"

#include "ag/codes.hpp"
#include "ag/compose/imports.hpp"
#include "ag/parse/statement_forms.hpp"

#include <agrt/diagnostics/spelling.hpp>

#include <fmt/format.h>

#include <map>

namespace ag {
namespace {

using syntax::Word;

template <class Item>
void append(std::vector<Item>& to, std::vector<Item>& from) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

/// Adds modules to one spec, imports first.
class Merger {
public:
    explicit Merger(agrt::Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    void merge(Module& module) {
        module_ = &module;
        auto& from = module.spec;
        spec_.language = from.language;
        appendLists(from, &syntax::Spec::imports, &syntax::Spec::tokens, &syntax::Spec::precedences,
                    &syntax::Spec::types, &syntax::Spec::enums, &syntax::Spec::sorts, &syntax::Spec::attributes,
                    &syntax::Spec::namespaces, &syntax::Spec::builtins, &syntax::Spec::preludes);
        // Declarations stand in any order, so what a file changes is taken after what it defines.
        std::ranges::stable_partition(from.nonterminals, [](const auto& each) { return !each.extends; });
        std::ranges::stable_partition(from.functions, [](const auto& each) { return !each.refines; });
        for (auto& nonterminal : from.nonterminals) nonterminal.extends ? extend(nonterminal) : define(nonterminal);
        for (auto& function : from.functions) addFunction(function);
        for (auto& refinement : from.refinements) refine(refinement);
        chooseStart(from.start);
    }

    syntax::Spec result() && {
        if (start_ != 0)
            std::rotate(spec_.nonterminals.begin(), spec_.nonterminals.begin() + start_,
                        spec_.nonterminals.begin() + start_ + 1);
        return std::move(spec_);
    }

private:
    /// Where a nonterminal is in the spec, and where its labelled alternatives are in it.
    struct Known {
        std::size_t index;
        std::map<std::string, std::size_t> labels{};
    };

    void appendLists(syntax::Spec& from, auto... lists) { (append(spec_.*lists, from.*lists), ...); }

    /// A spec can overrule only those that it imports, so a later import does not overrule an earlier one.
    void chooseStart(const Word& name) {
        if (startSource_ == nullptr && !spec_.nonterminals.empty()) startSource_ = module_->source;
        const Known* const known = name.text.empty() ? nullptr : findNonterminal(name, "start from");
        if (!known || (startSource_ != module_->source && !module_->imported.contains(startSource_))) return;
        start_ = static_cast<std::ptrdiff_t>(known->index);
        startSource_ = module_->source;
    }

    void define(syntax::Nonterminal& nonterminal) {
        const auto& name = nonterminal.name;
        const auto [known, isNew] = nonterminals_.try_emplace(name.text, Known{spec_.nonterminals.size()});
        if (isNew) {
            spec_.nonterminals.push_back({name, nonterminal.description, false, {}, nonterminal.comment});
        } else {
            report(name.where, "duplicate-name",
                   fmt::format("the nonterminal '{0}' is already defined; write '{0} |= ...' to add alternatives",
                               name.text),
                   {{spec_.nonterminals[known->second.index].name.where, "it is first defined here"}});
        }
        addAlternatives(known->second, nonterminal);
    }

    void extend(syntax::Nonterminal& extension) {
        auto* known = findNonterminal(extension.name, "extend");
        if (!known) return;
        if (!extension.description.text.empty()) spec_.nonterminals[known->index].description = extension.description;
        addAlternatives(*known, extension);
    }

    void addAlternatives(Known& known, syntax::Nonterminal& from) {
        auto& alternatives = spec_.nonterminals[known.index].alternatives;
        for (auto& alternative : from.alternatives) {
            const auto& label = alternative.label;
            if (!label.text.empty() && !known.labels.try_emplace(label.text, alternatives.size()).second)
                report(label.where, "duplicate-name",
                       fmt::format("'{}' already has an alternative labelled '{}'", from.name.text, label.text),
                       {{alternatives[known.labels[label.text]].label.where, "the label is first used here"}});
            alternatives.push_back(std::move(alternative));
        }
    }

    Known* findNonterminal(const Word& name, std::string_view verb) {
        if (const auto known = nonterminals_.find(name.text); known != nonterminals_.end()) return &known->second;
        reportUnknown(name, fmt::format("there is no nonterminal '{}' to {}", name.text, verb), nonterminals_);
        return nullptr;
    }

    void refine(syntax::Refinement& refinement) {
        const auto* known = findNonterminal(refinement.nonterminal, "refine");
        if (!known) return;
        const auto& name = refinement.nonterminal.text;
        const auto& label = refinement.label;
        const auto labelled = known->labels.find(label.text);
        if (labelled == known->labels.end())
            return reportUnknown(label, fmt::format("'{}' has no alternative labelled '{}'", name, label.text),
                                 known->labels);
        for (const auto& statement : refinement.block.operands)
            if (const Word target = definedBy(statement); !target.text.empty())
                replace(fmt::format("'{}' in {}@{}", target.text, name, label.text), target.where);
        spec_.nonterminals[known->index].alternatives[labelled->second].refinements.push_back(std::move(refinement));
    }

    void addFunction(syntax::Function& function) {
        const auto& name = function.name;
        const std::string_view kind = function.form == syntax::Function::Form::rule ? "rule" : "function";
        if (function.refines && !functions_.contains(name.text))
            return reportUnknown(name, fmt::format("there is no {} '{}' to refine", kind, name.text), functions_);
        if (function.refines) replace(fmt::format("the {} '{}'", kind, name.text), name.where);
        functions_.try_emplace(name.text, name.where);
        spec_.functions.push_back(std::move(function));
    }

    /// Notes that this module replaces something. The last one to do so must be among its imports.
    void replace(const std::string& what, const agrt::Location& where) {
        auto& previous = replaced_.try_emplace(what, where).first->second;
        if (previous.source != where.source && !module_->imported.contains(previous.source))
            report(where, "conflict", fmt::format("two specs replace {}, and neither imports the other", what),
                   {{previous, "it is also replaced here"}});
        previous = where;
    }

    void reportUnknown(const Word& name, std::string message, const auto& known) {
        agrt::Spelling spelling(name.text);
        for (const auto& entry : known) spelling.consider(entry.first);
        diagnostics_.push_back(spelling.suggestIn({name.where, SpecCode("unknown-name"), std::move(message)}));
    }

    void report(const agrt::Location& where, SpecCode code, std::string message, std::vector<agrt::Note> notes = {}) {
        diagnostics_.push_back({where, code, std::move(message), std::move(notes)});
    }

    agrt::Diagnostics& diagnostics_;
    const Module* module_ = nullptr;
    syntax::Spec spec_;
    std::ptrdiff_t start_ = 0;
    const agrt::Source* startSource_ = nullptr; ///< The spec that decided it.
    std::map<std::string, Known> nonterminals_;
    std::map<std::string, agrt::Location> functions_;
    std::map<std::string, agrt::Location> replaced_;
};

} // namespace

Composed composeSpec(agrt::Source root, const std::vector<std::filesystem::path>& libraryFolders,
                     agrt::Diagnostics& diagnostics) {
    Composed composed;
    composed.sources.push_back(std::make_unique<agrt::Source>(std::move(root)));
    auto modules = loadModules(composed.sources, libraryFolders, diagnostics);
    // What a broken or missing file lacks would only cause more errors.
    if (agrt::hasErrors(diagnostics)) return composed;
    Merger merger(diagnostics);
    for (auto& module : modules) merger.merge(module);
    composed.spec = std::move(merger).result();
    if (composed.spec.language.text.empty()) composed.spec.language.where = {composed.sources.front().get(), {}};
    return composed;
}

} // namespace ag
