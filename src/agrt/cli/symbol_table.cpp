#include <agrt/cli/symbol_table.hpp>

#include <agrt/diagnostics/excerpt.hpp>
#include <agrt/text/utf8.hpp>

namespace agrt {
namespace {

using Row = std::vector<std::string>;

/// A longer cell pushes the rest of its own row aside, rather than widening every row.
constexpr std::size_t widestAlignedCell = 48;

std::string cellFor(std::string_view text) {
    std::string cell = text.empty() ? "-" : printable(text);
    std::ranges::replace(cell, '\n', ' ');
    std::ranges::replace(cell, '\t', ' ');
    return cell;
}

std::string cellFor(const Value& value) {
    if (value.isError()) return "?";
    if (value.sort().kind == SortInfo::Kind::list) return cellFor('[' + value.text() + ']');
    return value.sort().kind == SortInfo::Kind::option && value.items().empty() ? "-" : cellFor(value.text());
}

std::size_t widthOf(const std::string& cell) { return cell.size() - std::ranges::count_if(cell, continuesCharacter); }

std::string aligned(const std::vector<Row>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Row& row : rows)
        for (std::size_t i = 0; i < row.size(); ++i)
            if (widthOf(row[i]) <= widestAlignedCell) widths[i] = std::max(widths[i], widthOf(row[i]));
    std::string text;
    for (const Row& row : rows) {
        for (std::size_t i = 0; i + 1 < row.size(); ++i)
            text += row[i] + std::string(widths[i] - std::min(widths[i], widthOf(row[i])) + 2, ' ');
        text += row.back() + '\n';
    }
    return text;
}

/// The names of the attributes that any of the symbols has, in the order of the spec.
std::vector<std::string_view> columnsFor(const Language& language, const std::vector<Symbol>& symbols) {
    std::vector<bool> used(language.entryAttributes.size());
    for (const Symbol& symbol : symbols)
        for (const std::size_t attribute : symbol.space().attributes) used[attribute] = true;
    std::vector<std::string_view> columns;
    for (std::size_t i = 0; i < used.size(); ++i)
        if (used[i]) columns.push_back(language.entryAttributes[i].name);
    return columns;
}

} // namespace

std::vector<Symbol> symbolsToList(const Result& result) {
    std::vector<Symbol> symbols = result.tree().symbols();
    if (symbols.empty()) return symbols;
    // Weak type variables are numbered when first printed. Locals must not take the numbers of the outermost names.
    const std::uint32_t outermost = std::ranges::min(symbols, {}, &Symbol::depth).depth();
    for (const Symbol& symbol : symbols)
        if (symbol.depth() == outermost)
            for (const NamedValue& attribute : symbol.attributes()) static_cast<void>(attribute.value.text());
    return symbols;
}

std::string symbolTable(const Language& language, const Result& result, const std::vector<Symbol>& symbols) {
    if (symbols.empty()) return "";
    const std::vector<std::string_view> columns = columnsFor(language, symbols);
    std::vector<Row> rows{{"at", "namespace", "name"}};
    rows.front().insert(rows.front().end(), columns.begin(), columns.end());
    for (const Symbol& symbol : symbols) {
        const Location where = result.locate(*symbol.declaration());
        const LineColumn at = where.source->position(where.span.begin);
        Row row{std::to_string(at.line) + ':' + std::to_string(at.column), std::string(symbol.space().name),
                cellFor(symbol.name())};
        const std::vector<NamedValue> attributes = symbol.attributes();
        for (const std::string_view column : columns) {
            const auto found = std::ranges::find(attributes, column, &NamedValue::name);
            row.push_back(found != attributes.end() ? cellFor(found->value) : "-");
        }
        rows.push_back(std::move(row));
    }
    if (language.namespaces.size() == 1)
        for (Row& row : rows) row.erase(row.begin() + 1);
    return aligned(rows);
}

} // namespace agrt
