#pragma once

#include "ag/model/spec.hpp"

#include <array>

namespace ag::sorts {

using Kind = Sort::Kind;

inline const Sort nothing{};
inline const Sort type{Kind::type};
inline const Sort boolean{Kind::boolean};
inline const Sort integer{Kind::integer};
inline const Sort text{Kind::text};
inline const Sort scope{Kind::scope};
inline const Sort entry{Kind::entry};
inline const Sort node{Kind::node};
inline const Sort token{Kind::token};
/// Of a regular expression, which can only be given to a built-in function or be a pattern.
inline const Sort pattern{Kind::integer, -4};
/// Of something whose mistake has been reported. It fits everywhere, so that nothing more is said.
inline const Sort broken{Kind::nothing, -2};
/// Left for the context to decide: of a report, or inside the sort of `none` or `[]`. No finished model has it.
inline const Sort open{Kind::nothing, -3};

inline constexpr std::array<std::pair<std::string_view, Kind>, 8> names{{{"Type", Kind::type},
                                                                         {"Bool", Kind::boolean},
                                                                         {"Int", Kind::integer},
                                                                         {"Text", Kind::text},
                                                                         {"Scope", Kind::scope},
                                                                         {"Entry", Kind::entry},
                                                                         {"Node", Kind::node},
                                                                         {"Token", Kind::token}}};

Sort listOf(Sort element);
/// Options do not nest, so an option stays as it is.
Sort optionOf(Sort element);

/// Broken if any of them is.
Sort holding(Kind kind, std::vector<Sort> inner);
inline Sort tupleOf(std::vector<Sort> fields) { return holding(Kind::tuple, std::move(fields)); }

/// A set or a map.
bool hasKeys(const Sort& sort);
const Sort& keyOf(const Sort& sort);
/// Whether any of it is left for the context to decide.
bool holdsOpen(const Sort& sort);
/// With an arbitrary sort for each that is open.
Sort settled(Sort sort);
bool isBroken(const Sort& sort);
bool isOpen(const Sort& sort);
/// A list or an option.
bool isContainer(const Sort& sort);
/// What is inside all the lists and options.
const Sort& core(const Sort& sort);
Sort withCore(const Sort& sort, const Sort& replacement);
/// Whether there is a Node or Token in it.
bool holdsOccurrence(const Sort& sort);

/// Equal but for an entry's namespace and a node's nonterminal.
bool same(const Sort& a, const Sort& b);
bool convertible(const Sort& from, const Sort& to);
/// The narrowest sort that both convert to.
std::optional<Sort> common(const Sort& a, const Sort& b);

/// As it is written in a spec.
std::string spell(const Sort& sort, const Spec& spec);

} // namespace ag::sorts
