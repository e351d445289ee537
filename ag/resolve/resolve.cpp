#include "ag/resolve/resolve.hpp"

#include "ag/resolve/declarations.hpp"
#include "ag/resolve/productions.hpp"
#include "ag/resolve/stand_ins.hpp"

namespace ag {

Resolved resolve(const syntax::Spec& written, agrt::Diagnostics& diagnostics) {
    Resolved resolved;
    resolved.written = &written;
    resolved.spec.name = written.language.text;
    resolved.spec.source = written.language.where.source;

    agrt::Diagnostics ofGrammar;
    Problems grammarProblems(ofGrammar);
    resolveGrammar(resolved, grammarProblems);
    admitStandIns(resolved.spec);
    resolved.grammarIsSound = !agrt::hasErrors(ofGrammar);
    diagnostics.insert(diagnostics.end(), ofGrammar.begin(), ofGrammar.end());

    Problems problems(diagnostics);
    if (written.language.text.empty())
        problems.error(written.language.where, "incomplete", "the spec has no name; start it with 'language NAME;'");
    resolveDeclarations(resolved, problems);
    return resolved;
}

} // namespace ag
