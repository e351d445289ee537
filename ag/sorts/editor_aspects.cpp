#include "ag/sorts/editor_aspects.hpp"

#include <agrt/host/editor_aspects.hpp>

#include <fmt/ranges.h>

namespace ag {
namespace {

/// The entry is the variable `this`, and its name and attributes need no prefix.
class AspectChecker final : public TermChecker {
public:
    AspectChecker(Context& context, std::vector<Variable>& variables, const Namespace& space)
        : TermChecker(context, variables) {
        for (const int attribute : space.attributes) members_.push_back(spec_.entryAttributes[attribute].name);
    }

private:
    std::optional<Term> outerName(const Phrase& name) override {
        if (!isOuterValue(name.word.text)) return std::nullopt;
        return expression({Form::member, name.word, {{Form::name, {"this", name.where}, {}, name.where}}, name.where});
    }
    void offerOuterNames(agrt::Spelling& spelling) const override {
        for (const std::string& member : members_) spelling.consider(member);
    }
    [[nodiscard]] bool isOuterValue(const std::string& name) const override {
        return std::ranges::count(members_, name) != 0;
    }

    std::vector<std::string> members_{"text"};
};

/// Of the texts that the term gives as they are written.
void checkKinds(const Term& term, Problems& problems) {
    if (term.op == Term::Op::choice || term.op == Term::Op::letIn)
        for (const Term& result : std::span(term.operands).subspan(1)) checkKinds(result, problems);
    if (term.op == Term::Op::text && std::ranges::count(agrt::entryKindNames, term.text) == 0)
        problems.error(term.where, "unknown-name",
                       fmt::format("an editor knows no kind '{}'; the kinds are {}", term.text,
                                   fmt::join(agrt::entryKindNames, ", ")));
}

void checkAspect(Context& context, int index, const syntax::Field& written) {
    using agrt::editorAspectNames;
    Namespace& space = context.resolved.spec.namespaces[index];
    const std::string& name = written.name.text;
    const int aspect = static_cast<int>(std::ranges::find(editorAspectNames, name) - editorAspectNames.begin());
    if (aspect == std::ssize(editorAspectNames))
        return context.problems.error(
            written.name.where, "unknown-name",
            fmt::format("an editor asks for no '{}'; it asks for {}", name, fmt::join(editorAspectNames, ", ")));
    if (std::ranges::count(space.editor, aspect, &EditorAspect::aspect) != 0)
        return context.problems.error(written.name.where, "duplicate-name",
                                      fmt::format("'{}' already has an 'editor {}'", space.name, name));

    Body body{{{"this", {Sort::Kind::entry, index}, written.name.where}}, {}};
    const bool isCondition = aspect == static_cast<int>(agrt::EditorAspect::isPrivate);
    body.term = AspectChecker(context, body.variables, space)
                    .expect(written.initial, isCondition ? sorts::boolean : sorts::text, "'editor " + name + "'");
    if (aspect == static_cast<int>(agrt::EditorAspect::kind)) checkKinds(body.term, context.problems);
    space.editor.push_back({aspect, std::move(body)});
}

} // namespace

void checkEditorAspects(Context& context) {
    for (int index = 0; const syntax::Namespace* written : context.resolved.writtenNamespaces) {
        for (const syntax::Field& aspect : written->editor) checkAspect(context, index, aspect);
        ++index;
    }
}

} // namespace ag
