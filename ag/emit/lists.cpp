#include "ag/emit/term_writer.hpp"

namespace ag::emit {

using Op = Term::Op;

namespace {

/// Whether it lists one attribute, or the text, of each item of a list. Reading those has no effects.
bool isProjection(const Term& term) {
    if (term.op != Op::collect || term.operands[0].op != Op::forEach) return false;
    const std::vector<Term>& loop = term.operands[0].operands;
    if (loop.size() != 3 || loop[1].sort.kind != Sort::Kind::list || loop[2].op != Op::yield) return false;
    const Term& read = loop[2].operands[0];
    return (read.op == Op::attribute || read.op == Op::textOf) && read.operands[0].op == Op::variable &&
           read.operands[0].index == loop[0].index;
}

} // namespace

std::string TermWriter::list(const Term& term) {
    std::string empty = cppType(term.sort) + "::empty()";
    if (term.operands.empty()) return empty;
    std::string name = temporary();
    out_.line("auto {} = {};", name, empty);
    for (const Term& item : term.operands) out_.line("{}.append(c.scratch) = {};", name, value(item));
    return name;
}

std::string TermWriter::items(const Term& term) {
    if (!isProjection(term)) return value(term);
    const std::vector<Term>& loop = term.operands[0].operands;
    const std::string source = held(loop[1]);
    const std::string item = parameter(loop[0].index);
    return fmt::format("project({}, [&](const {}& {}) {{ return {}; }})", source, cppType(loop[1].sort.element()), item,
                       value(loop[2].operands[0]));
}

std::string TermWriter::collect(const Term& term, const std::string& fold) {
    if (fold.empty() && isProjection(term)) return hold(term.sort, items(term) + ".toList(c.scratch)");
    const Collector collector{temporary(), fold, fold.empty() ? temporary() : ""};
    if (fold.empty()) {
        out_.line("auto {} = {}::empty();", collector.target, cppType(term.sort));
        out_.line("bool {} = false;", collector.failed);
    } else {
        out_.line("Bool {} = {};", collector.target, fold == "both" ? "yes" : "no");
    }
    collectors_.push_back(collector);
    statement(term.operands[0]);
    collectors_.pop_back();
    if (fold.empty()) out_.line("if ({}) {} = {{}};", collector.failed, collector.target);
    return collector.target;
}

void TermWriter::spoilCollectionIfError(const std::string& subject) {
    if (collectors_.empty()) return;
    const Collector& into = collectors_.back();
    into.fold.empty() ? out_.line("if ({}.isError()) {} = true;", subject, into.failed)
                      : out_.line("if ({0}.isError()) {1} = {2}({1}, Bool{{}});", subject, into.target, into.fold);
}

} // namespace ag::emit
