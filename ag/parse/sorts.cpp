// The grammar of sorts.

#include "ag/parse/rules.hpp"

namespace ag::parse {

using syntax::Sort;

namespace {

constexpr auto innerSort = nested(sort)[add(&Sort::element)];
constexpr auto tupleField = -(name.when(guard::beforeColon)[add(&Sort::fields)] >> token(":")) >> innerSort;

constexpr auto sort_def = called(
    "a sort",
    Chain(&Sort::element,
          build<Sort>(Sort::Form::named, name[set(&Sort::name)]) |
              build<Sort>(Sort::Form::list, token("[") >> innerSort >> token("]")) |
              build<Sort>(Sort::Form::braces, token("{") >> innerSort >> -(token(":") >> innerSort) >> token("}")) |
              build<Sort>(Sort::Form::tuple, token("(") >> tupleField >> token(",") >> listUntil(")", tupleField)),
          build<Sort>(Sort::Form::option, unlisted("?"))));

} // namespace

BOOST_SPIRIT_DEFINE(sort)
BOOST_SPIRIT_INSTANTIATE(SortRule, Iterator, Context)

} // namespace ag::parse
