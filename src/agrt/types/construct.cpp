#include <agrt/types/construct.hpp>

#include <agrt/eval/evaluator.hpp>

namespace agrt {

Type construct(Evaluator& evaluator, int constructor, std::vector<Word> parts) {
    const TypeInfo& info = evaluator.language.types[constructor];
    if (parts.empty() && !info.nominal) return typeAt(constructor);
    for (std::size_t i = 0; i < parts.size(); ++i)
        if (info.parts[i].lazy) parts[i] = evaluator.agenda.promiseKept(*info.parts[i].sort, 0);
    return evaluator.types.make(constructor, parts, nowhere);
}

void completePart(Evaluator& evaluator, Type type, std::size_t index, Word value) {
    const FieldInfo& part = evaluator.language.types[constructorOf(type)].parts[index];
    if (part.lazy) return evaluator.agenda.fulfil(evaluator.types.part(type, index), *part.sort, value);
    evaluator.types.enclose(*part.sort, value);
    evaluator.types.word(offsetOf(type) + 1 + static_cast<std::uint32_t>(index)) =
        evaluator.types.keep(*part.sort, value);
}

} // namespace agrt
