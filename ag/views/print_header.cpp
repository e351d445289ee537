#include "ag/emit/code.hpp"
#include "ag/views/header.hpp"

#include <fmt/ranges.h>

namespace ag::views {

namespace {

constexpr std::string_view roots =
    R"(/// The root of the text that was checked. Throws std::logic_error if it could not be parsed.
template <class View = ::{0}_views::{1}>
View root(const agrt::Result& result) {{ return agrt::views::root<View>(result, ::{0}_checker::language()); }}
/// One for each file of a project.
template <class View = ::{0}_views::{1}>
std::vector<View> roots(const agrt::Result& result) {{ return agrt::views::roots<View>(result, ::{0}_checker::language()); }}
// A view only points into its Result, so keep that in a variable.
template <class View = void> void root(const agrt::Result&&) = delete;
template <class View = void> void roots(const agrt::Result&&) = delete;
)";

class HeaderPrinter {
public:
    explicit HeaderPrinter(const Header& header) : header_(header), own_("::" + header.language + "_views::") {}

    std::string run() {
        out_.raw("#pragma once\n\n#include <agrt/api/view_readers.hpp>\n");
        for (const std::string& name : header_.mayBeMacros) out_.line("#pragma push_macro(\"{0}\")\n#undef {0}", name);
        out_.line("namespace {}_checker {{\nconst agrt::Language& language();\n}}\n", header_.language);
        out_.line("namespace {}_views {{\n", header_.language);
        for (const Family* family : families()) announce(*family);
        inSpace("names", [&] {
            out_.raw("using Token = agrt::views::Token<Entry>;\nusing Scope = agrt::views::Scope<Entry>;");
        });
        if (!header_.tuples.empty())
            inSpace("tuples", [&] {
                for (const TupleView& tuple : header_.tuples) out_.line("struct {};", tuple.name);
            });
        inSpace("enums", [&] {
            for (const EnumView& each : header_.enums) print(each);
        });
        for (const Family* family : families())
            inSpace(family->space, [&] {
                for (const View& view : family->views) declare(view, *family);
            });
        inSpace("tuples", [&] {
            for (const TupleView& tuple : header_.tuples) print(tuple);
        });
        out_.raw(fmt::format(roots, header_.language, header_.start));
        for (const Family* family : families()) define(*family);
        out_.line("\n}} // namespace {}_views", header_.language);
        for (const std::string& name : header_.mayBeMacros) out_.line("#pragma pop_macro(\"{}\")", name);
        return out_.text();
    }

private:
    [[nodiscard]] std::array<const Family*, 3> families() const {
        return {&header_.types, &header_.names, &header_.nodes};
    }

    void inSpace(const std::string& space, const auto& print) {
        if (!space.empty()) out_.line("namespace {} {{", space);
        print();
        if (!space.empty()) out_.line("}} // namespace {}", space);
        out_.blank();
    }

    void announce(const Family& family) {
        inSpace(family.space, [&] {
            for (const View& view : family.views) out_.line("struct {};", view.name);
        });
    }

    void print(const EnumView& each) {
        std::vector<std::string> values;
        std::vector<std::string> names;
        for (const auto& [value, name] : each.values)
            values.push_back(value), names.push_back(emit::stringLiteral(name));
        out_.table("enum class " + each.name + " ", values);
        out_.open("constexpr std::string_view nameOf({} value)", each.name);
        out_.table("constexpr std::string_view names[]", names);
        out_.raw("return names[static_cast<int>(value)];");
        out_.close();
    }

    void print(const TupleView& tuple) {
        std::vector<std::string> types;
        out_.open("struct {}", tuple.name);
        for (const auto& [type, name] : tuple.fields) out_.line("{} {};", types.emplace_back(type), name);
        out_.line("using Fields = std::tuple<{}>;", fmt::join(types, ", "));
        out_.line("friend auto operator<=>(const {0}tuples::{1}&, const {0}tuples::{1}&) = default;", own_, tuple.name);
        out_.close(";");
    }

    void declare(const View& view, const Family& family) {
        out_.comment(view.comment);
        out_.open("struct {}{}", view.name, view.base.empty() ? "" : " : " + view.base);
        for (const Accessor& each : view.accessors) out_.line("[[nodiscard]] {} {}() const;", each.type, each.name);
        if (view.base.empty()) {
            out_.raw("agrt::TreeNode viewed;");
        } else {
            out_.line("explicit {}(const {}::Viewed& viewed) : {}(viewed) {{}}", view.name, family.root, view.base);
            if (view.isMadeFromCase) out_.line("explicit {0}(const {1}& each) : {1}(each) {{}}", view.name, view.base);
        }
        if (view.caseIndex) out_.line("static constexpr int caseIndex = {};", *view.caseIndex);
        if (view.caseIndex || !view.admits.empty())
            out_.line("static bool admits(const {}&{}) {{ return {}; }}", family.root,
                      view.admits == "true" ? "" : " view",
                      view.caseIndex ? "agrt::views::caseOf(view) == caseIndex" : view.admits);
        if (!view.cases.empty()) declareVisit(view);
        out_.close(";\n");
    }

    void declareVisit(const View& view) {
        out_.raw("template <class Result = agrt::views::Common, class... Handlers>");
        out_.open("decltype(auto) visit(Handlers&&... handlers) const");
        out_.raw("auto&& all = agrt::views::joined(std::forward<Handlers>(handlers)...);");
        for (const std::string& each : view.cases)
            out_.line("static_assert(agrt::views::handles<decltype(all), {}>, \"visit has no handler for {}\");", each,
                      each.substr(own_.size()));
        out_.line("return agrt::views::dispatch<Result, {}>(all, *this);", fmt::join(view.cases, ", "));
        out_.close();
    }

    void define(const Family& family) {
        for (const View& view : family.views)
            for (const Accessor& each : view.accessors)
                out_.line("inline auto {}{}::{}() const -> {} {{ return {}; }}",
                          family.space.empty() ? "" : family.space + "::", view.name, each.name, each.type, each.body);
    }

    const Header& header_;
    std::string own_;
    emit::Code out_;
};

} // namespace

std::string printHeader(const Header& header) { return HeaderPrinter(header).run(); }

} // namespace ag::views
