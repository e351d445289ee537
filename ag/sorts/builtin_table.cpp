#include "ag/sorts/builtin_table.hpp"

#include "ag/resolve/sort_algebra.hpp"

#include <agrt/eval/builtins.hpp>

#include <boost/callable_traits/args.hpp>
#include <boost/callable_traits/return_type.hpp>
#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/drop_front.hpp>
#include <boost/hana/type.hpp>
#include <boost/hana/unpack.hpp>

#include <algorithm>

namespace ag {
namespace {

namespace hana = boost::hana;
using hana::basic_type;

/// The type at which a generic function is reflected.
using Generic = agrt::Handle<struct GenericTag>;

Sort sortOf(basic_type<Generic>) { return sorts::open; }
Sort sortOf(basic_type<agrt::Type>) { return sorts::type; }
Sort sortOf(basic_type<agrt::Bool>) { return sorts::boolean; }
Sort sortOf(basic_type<agrt::Int>) { return sorts::integer; }
Sort sortOf(basic_type<agrt::Text>) { return sorts::text; }

template <class T>
Sort sortOf(basic_type<agrt::List<T>>) {
    return sorts::listOf(sortOf(hana::type_c<T>));
}

template <class T>
Sort sortOf(basic_type<agrt::Option<T>>) {
    return sorts::optionOf(sortOf(hana::type_c<T>));
}

template <class... Types>
using TypeList = hana::basic_tuple<basic_type<Types>...>;

/// Only the function's type is used, so the generator does not link with the function.
template <class Signature>
BuiltinFunction reflect(std::string_view spelling, bool isOperator) {
    const auto afterSite = hana::drop_front(boost::callable_traits::args_t<Signature, TypeList>{});
    return {spelling.substr(0, spelling.find('<')), isOperator,
            hana::unpack(afterSite, [](auto... parameters) { return std::vector<Sort>{sortOf(parameters)...}; }),
            sortOf(hana::type_c<boost::callable_traits::return_type_t<Signature>>)};
}

} // namespace

#define AG_FUNCTION(name) reflect<decltype(&agrt::builtin::name)>(#name, false)
#define AG_OPERATOR(name) reflect<decltype(&agrt::builtin::name)>(#name, true)

const std::vector<BuiltinFunction>& builtinFunctions() {
    static const std::vector<BuiltinFunction> table{
        AG_OPERATOR(add),
        AG_OPERATOR(subtract),
        AG_OPERATOR(multiply),
        AG_OPERATOR(divide),
        AG_OPERATOR(remainder),
        AG_OPERATOR(negate),
        AG_OPERATOR(less),
        AG_OPERATOR(join<Generic>),
        AG_OPERATOR(item<Generic>),
        AG_FUNCTION(len<Generic>),
        AG_FUNCTION(first<agrt::List<Generic>>),
        AG_FUNCTION(last<agrt::List<Generic>>),
        AG_FUNCTION(rest<Generic>),
        AG_FUNCTION(contains<Generic>),
        AG_FUNCTION(all),
        AG_FUNCTION(any),
        AG_FUNCTION(sum),
        AG_FUNCTION(byName),
        AG_FUNCTION(toInt),
        AG_FUNCTION(quote),
        AG_FUNCTION(article),
        AG_FUNCTION(fresh),
        AG_FUNCTION(unify),
        AG_FUNCTION(generalize),
        AG_FUNCTION(instantiate),
    };
    return table;
}

const BuiltinFunction* findBuiltin(std::string_view name) {
    const auto found = std::ranges::find(builtinFunctions(), name, &BuiltinFunction::name);
    return found == builtinFunctions().end() ? nullptr : &*found;
}

} // namespace ag
