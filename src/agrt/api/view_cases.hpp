// Telling the cases of a typed view apart: the alternatives of a nonterminal, the constructors of types, or the
// namespaces of entries. A view `V` of a family has `V::admits(view)`, and one that is a case has `V::caseIndex`.
#pragma once

#include <concepts>
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

namespace agrt::views {

/// Converts between the views of one family, which all hold the same `Viewed`.
template <class Family, class Held>
class Convertible {
public:
    using Viewed = Held;

    explicit Convertible(Viewed viewed) : viewed_(viewed) {}

    template <std::derived_from<Family> View>
    [[nodiscard]] bool is() const {
        return View::admits(static_cast<const Family&>(*this));
    }
    template <std::derived_from<Family> View>
    [[nodiscard]] std::optional<View> as() const {
        return is<View>() ? std::optional(View(viewed_)) : std::nullopt;
    }

    /// For generated code.
    friend const Viewed& viewedBy(const Convertible& view) { return view.viewed_; }

private:
    Viewed viewed_;
};

template <class... Handlers>
struct Overloads : Handlers... {
    using Handlers::operator()...;
};

/// One handler is used where it is, so that it can have state. Several are copied into one.
template <class... Handlers>
decltype(auto) joined(Handlers&&... handlers) {
    if constexpr (sizeof...(Handlers) == 1)
        return (handlers, ...);
    else
        return Overloads<std::decay_t<Handlers>...>{std::forward<Handlers>(handlers)...};
}

/// A case does not convert to what it is a case of, so only its own handler or a generic one takes it.
template <class Handler, class Case>
inline constexpr bool handles = std::is_invocable_v<Handler&, Case&>;

/// Stands for the type that the results of all handlers have in common.
struct Common;

/// The result of a visit that has failed a static_assert, so that no other error follows that one.
struct Refused {
    template <class T>
    operator T() const; // NOLINT(google-explicit-constructor)
};

template <class Result, class Case, class Handler, class View>
Result handle(Handler& handler, const View& view) {
    Case narrowed(viewedBy(view));
    if constexpr (std::is_void_v<Result>)
        handler(narrowed);
    else
        return handler(narrowed);
}

template <class Result, class... Cases, class Handler, class View>
decltype(auto) dispatch(Handler& handler, const View& view) {
    if constexpr (!(handles<Handler, Cases> && ...)) {
        return Refused{};
    } else if constexpr (!std::is_same_v<Result, Common>) {
        static constexpr int indices[]{Cases::caseIndex...};                                    // NOLINT(*-c-arrays)
        static constexpr Result (*handlers[])(Handler&, const View&){handle<Result, Cases>...}; // NOLINT(*-c-arrays)
        const int index = caseOf(view);
        for (std::size_t i = 0; i < sizeof...(Cases); ++i)
            if (indices[i] == index) return handlers[i](handler, view);
        throw std::logic_error("'" + std::string(view.text()) + "' is none of the cases that the spec has");
    } else if constexpr (requires { typename std::common_reference_t<std::invoke_result_t<Handler&, Cases&>...>; }) {
        return dispatch<std::common_reference_t<std::invoke_result_t<Handler&, Cases&>...>, Cases...>(handler, view);
    } else {
        static_assert(sizeof(Handler) == 0, "the handlers give different types; name the result, as in visit<T>(...)");
        return Refused{};
    }
}

} // namespace agrt::views
