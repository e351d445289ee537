#pragma once

#include <agrt/host/datum.hpp>
#include <agrt/values/records.hpp>

#include <deque>
#include <map>
#include <stdexcept>

namespace agrt {

/// Turns what the embedding program supplies into the values of one check. Throws std::invalid_argument.
class Host {
public:
    Host(Check& check, const std::vector<ExternFunction>& externs) : check_(check), externs_(externs) {}

    void predeclare(const std::vector<Predeclared>& entries);
    Word call(int function, std::span<const Word> arguments, Span here);

private:
    EntryRecord& declare(const Predeclared& entry, Scope scope);
    void define(EntryRecord& record, const Predeclared& entry);
    /// Builds what was put off so that it could refer to the value that holds it.
    void finish();

    /// It outlives the arena, and is generalised over its type variables.
    Word buildLasting(const SortInfo& sort, const Datum& datum);
    Word build(const SortInfo& sort, const Datum& datum);
    Word enumerator(const SortInfo& sort, const std::string& name);
    Word list(const SortInfo& sort, const Datum::Node& node);
    Word type(const Datum& datum);
    Word scope(const Datum& datum);
    Word attribute(const SortInfo& sort, const Datum::Node& node);
    Word converted(const SortInfo& sort, const SortInfo& actual, Word word);
    int spaceNamed(const std::string& name);
    [[noreturn]] void refuse(const std::string& cause) const;

    Check& check_;
    const std::vector<ExternFunction>& externs_;
    std::string subject_;                                     ///< What is being built, for a refusal.
    std::map<std::shared_ptr<const Datum::Node>, Word> made_; ///< Nominal types and scopes.
    std::map<std::string, Word> variables_;
    std::deque<std::function<void()>> later_;
};

} // namespace agrt
