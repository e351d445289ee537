// Every function that a lowered program can call, with its traits (see PrimitiveTraits). Each is defined in
// agrt/primitives/, or for agc's own tools in ag/interpret/instruments.hpp. All else is derived from its declaration.
#pragma once

// clang-format off
#define AG_PRIMITIVES(ROW) \
    /* Built-in functions */ \
    ROW(len, .isFunction = true) \
    ROW(first, .isFunction = true) \
    ROW(last, .isFunction = true) \
    ROW(rest, .isFunction = true) \
    ROW(contains, .isFunction = true) \
    ROW(repeats, .isFunction = true) \
    ROW(all, .isFunction = true) \
    ROW(any, .isFunction = true) \
    ROW(sum, .isFunction = true) \
    ROW(byName, .isFunction = true) \
    ROW(toInt, .isFunction = true, .onlyReadsText = true) \
    ROW(toIntInBase, .isFunction = true, .alias = "toInt", .mayFail = true, .onlyReadsText = true) \
    ROW(range, .isFunction = true, .grows = true) \
    ROW(slice, .isFunction = true) \
    ROW(textLength, .isFunction = true, .alias = "len", .onlyReadsText = true) \
    ROW(sliceText, .isFunction = true, .alias = "slice", .onlyReadsText = true, .grows = true) \
    ROW(codePoints, .isFunction = true, .onlyReadsText = true) \
    ROW(bytesOf, .isFunction = true, .alias = "bytes", .onlyReadsText = true) \
    ROW(fromCodePoints, .isFunction = true, .mayFail = true, .grows = true) \
    ROW(toLower, .isFunction = true, .alias = "lower") \
    ROW(toUpper, .isFunction = true, .alias = "upper") \
    ROW(replaceAll, .isFunction = true, .alias = "replace", .onlyReadsText = true, .grows = true) \
    ROW(splitText, .isFunction = true, .alias = "split", .onlyReadsText = true) \
    ROW(joinTexts, .isFunction = true, .alias = "join", .grows = true) \
    ROW(startsWith, .isFunction = true, .onlyReadsText = true) \
    ROW(endsWith, .isFunction = true, .onlyReadsText = true) \
    ROW(containsText, .isFunction = true, .alias = "contains", .onlyReadsText = true) \
    ROW(findAll, .isFunction = true, .onlyReadsText = true) \
    ROW(quote, .isFunction = true, .onlyReadsText = true) \
    ROW(article, .isFunction = true) \
    ROW(before, .isFunction = true) \
    ROW(marked, .isFunction = true) \
    ROW(fresh, .isFunction = true, .makesVariable = true) \
    ROW(unify, .isFunction = true, .infers = true) \
    ROW(generalize, .isFunction = true, .infers = true, .makesLists = true) \
    ROW(instantiate, .isFunction = true, .infers = true, .makesLists = true) \
    ROW(load, .isFunction = true, .mayFail = true, .usesFiles = true) \
    ROW(loadLazily, .isFunction = true, .mayFail = true, .usesFiles = true) \
    ROW(ownPath, .isFunction = true, .usesFiles = true) \
    ROW(nameAt, .isFunction = true) \
    ROW(scopeNamed, .isFunction = true) \
    ROW(pathIfTogether, .isFunction = true) \
    /* Operators */ \
    ROW(add) \
    ROW(subtract) \
    ROW(multiply) \
    ROW(divide, .mayFail = true) \
    ROW(remainder, .mayFail = true) \
    ROW(negate) \
    ROW(less) \
    ROW(bitAnd) ROW(bitOr) ROW(bitXor) ROW(complement) \
    ROW(shiftLeft, .mayFail = true) \
    ROW(shiftRight, .mayFail = true) \
    ROW(textPrecedes) \
    ROW(concatenate, .grows = true) \
    ROW(join, .grows = true) \
    ROW(fieldAt) \
    ROW(item, .mayFail = true) \
    /* Logic and options */ \
    ROW(both) ROW(either) ROW(andThen) ROW(orElse) ROW(negation) \
    ROW(same) ROW(sameType) ROW(equal) ROW(sameNumber) ROW(isBelow) ROW(isError) ROW(isSome) \
    /* Lists */ \
    ROW(noItems) ROW(withRoom) ROW(append) ROW(lengthOf) ROW(countOf) ROW(fewer) ROW(itemAt) ROW(hasLength) ROW(keep) \
    ROW(joinKept) \
    /* Sets and maps */ \
    ROW(noKeys) ROW(setOf, .grows = true) ROW(mapOf, .grows = true) ROW(unionOf, .grows = true) ROW(intersectionOf) \
    ROW(differenceOf) ROW(keyCount) ROW(hasKey) ROW(valueAt) ROW(itemsOf) \
    /* Texts */ \
    ROW(textOfToken) ROW(textOfNode) ROW(textOfEntry) ROW(spells) ROW(quoteNode) ROW(tokenToInt) \
    ROW(format) ROW(matchesPattern) \
    /* Types */ \
    ROW(makeType) ROW(makeFlatType) ROW(resolve) ROW(isMadeBy) ROW(isMadeByAny) ROW(partOf) ROW(lacksPart) \
    /* Nodes and places */ \
    ROW(wordOf) ROW(copyNode) ROW(nodeAt) ROW(noNode) ROW(spanOf) ROW(spanOfList) ROW(spanOfEntry) ROW(spanOfType) \
    ROW(beginOf) ROW(endOf) \
    /* Scopes */ \
    ROW(openScope) ROW(openKeptScope) ROW(extendScope) ROW(enterScope) ROW(leaveScope) ROW(passOnScope) \
    ROW(closeScope) ROW(closeTopScope) ROW(closeOnwardScope) ROW(currentScope) ROW(parentScope) ROW(beginOfScope) \
    /* Entries */ \
    ROW(declare) ROW(predeclare) ROW(reveal) ROW(attributeOf) ROW(defineAttribute) ROW(checkOverload) \
    ROW(leaveUndefined) ROW(holdVariables) \
    ROW(lookUp) ROW(lookUpText) ROW(lookUpIn) ROW(lookUpTextIn) \
    ROW(overloads) ROW(overloadsOfText) ROW(overloadsIn) ROW(overloadsOfTextIn) ROW(entriesOf) ROW(hiddenBy) \
    ROW(collectedSoFar) ROW(readCollected) ROW(updateCollected) \
    /* Computed names, and late parts */ \
    ROW(keepToken) ROW(restrictScope) ROW(extendScopeByAll) ROW(reopenScope) ROW(declareFrom) ROW(declareRemote) \
    ROW(revealEntry) ROW(runFirst) ROW(defineFirst) ROW(defineOnDemand) ROW(previousOf) \
    ROW(latePart) ROW(completeType) ROW(expose) ROW(endExposing) \
    /* Diagnostics */ \
    ROW(beginError) ROW(beginWarning) ROW(say) ROW(sayFormat) ROW(note) ROW(endReport) \
    ROW(beginFix) ROW(replaceInFix) ROW(insertBefore) ROW(insertAfter) ROW(deleteInFix) ROW(endFix) \
    /* Calls */ \
    ROW(mayGoOn) ROW(enterCall) ROW(leaveCall) ROW(callExtern) ROW(enterRule) ROW(leaveRule) \
    ROW(hasConstant) ROW(constantAt) ROW(defineConstant) \
    /* Deferring */ \
    ROW(endFrame) ROW(adopt) ROW(settle) ROW(settleAlone) ROW(need) ROW(inputOf) ROW(awaitNames) ROW(outputOf) \
    ROW(outputOfInScope) ROW(keepOperand) ROW(outerScope) ROW(occurrenceOf) ROW(visit) ROW(defineLater) ROW(beginDefinition) \
    ROW(endDefinition) ROW(promise) ROW(promiseKept) ROW(fulfil) ROW(lazyValue) \
    ROW(inputAt) ROW(inputFor) \
    /* Whole files */ \
    ROW(openTopScope) ROW(settleTop) \
    /* The observer */ \
    ROW(isObserved) ROW(enterAround) ROW(showInputs) ROW(showChainsIn) ROW(completeNode) \
    /* Coverage, mutation and explanations */ \
    ROW(probe) ROW(mutant) ROW(watch) ROW(watchEntry) ROW(watchChild)
// clang-format on

namespace ag {

enum class Primitive {
    none,
#define AG_ENUMERATOR(name, ...) name,
    AG_PRIMITIVES(AG_ENUMERATOR)
#undef AG_ENUMERATOR
};

} // namespace ag
