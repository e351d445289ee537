#include "ag/views/cpp_names.hpp"

#include "ag/emit/identifiers.hpp"

#include <algorithm>

namespace ag::views {

namespace {

/// Keywords, the namespaces that the header uses, and the macros that a user of it is likely to have.
constexpr std::string_view unusable =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false float for"
    " friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq private"
    " protected public register reinterpret_cast requires return short signed sizeof static static_assert static_cast"
    " struct switch template this thread_local throw true try typedef typeid typename typeof union unsigned using"
    " virtual void volatile wchar_t while xor xor_eq"
    " agrt std"
    " alloca assert errno i386 linux major makedev math_errhandling minor offsetof sched_priority setjmp stderr stdin"
    " stdout strdupa strndupa unix va_arg va_copy va_end va_start EOF FALSE INFINITY NAN NULL TRUE ";

} // namespace

std::string CppNames::operator()(std::string_view name) {
    std::string stem = emit::wordsOf(name);
    if (stem.front() >= '0' && stem.front() <= '9') stem.insert(0, "n");
    std::string free = stem;
    for (int tries = 1; unusable.find(" " + free + " ") != std::string_view::npos || !taken_.insert(free).second;
         ++tries)
        free = stem + "_" + (tries > 1 ? std::to_string(tries) : "");
    if (free.size() > 2 && std::ranges::none_of(free, [](char each) { return each >= 'a' && each <= 'z'; }))
        mayBeMacros_->insert(free);
    return free;
}

} // namespace ag::views
