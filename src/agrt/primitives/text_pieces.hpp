// Taking texts apart and putting them together. Places count characters; a byte that is no UTF-8 is one by itself.
#pragma once

#include <agrt/check/check.hpp>

namespace agrt::primitive {

Int textLength(Check& c, Text text);
Text sliceText(Check& c, Text text, Int from, Int to);
List<Int> codePoints(Check& c, Text text);
List<Int> bytesOf(Check& c, Text text);
Text fromCodePoints(Check& c, Here here, List<Int> codes);

Text toLower(Check& c, Text text);
Text toUpper(Check& c, Text text);
Text replaceAll(Check& c, Text text, Text old, Text replacement);
List<Text> splitText(Check& c, Text text, Text separator);
Text joinTexts(Check& c, List<Text> texts, Text separator);
Text concatenate(Check& c, Text front, Text back);

Bool textPrecedes(Check& c, Text a, Text b);
Bool startsWith(Check& c, Text text, Text part);
Bool endsWith(Check& c, Text text, Text part);
Bool containsText(Check& c, Text text, Text part);

/// An index in Language::patterns, as an Int.
struct PatternNumber {
    Word bits;
};

Bool matchesPattern(Check& c, Text text, PatternNumber pattern);
List<Text> findAll(Check& c, Text text, PatternNumber pattern);

} // namespace agrt::primitive
