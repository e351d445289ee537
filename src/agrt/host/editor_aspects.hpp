#pragma once

// What a spec may tell an editor about the entries of a namespace, as `editor hover = ...;`.

#include <array>
#include <cstdint>
#include <string_view>

namespace agrt {

/// All are texts but `isPrivate`.
enum class EditorAspect : std::uint8_t { hover, hint, kind, isPrivate };
inline constexpr std::array<std::string_view, 4> editorAspectNames{"hover", "hint", "kind", "private"};

/// What `editor kind` may give.
inline constexpr std::array<std::string_view, 15> entryKindNames{
    "variable",  "constant", "parameter", "field",         "function", "method", "constructor", "type",
    "interface", "class",    "enum",      "typeParameter", "variant",  "module", "label"};

} // namespace agrt
