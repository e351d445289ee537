#include <agrt/check/construct.hpp>

#include <agrt/check/check.hpp>

namespace agrt {

Type construct(Check& check, int constructor, std::vector<Word> parts) {
    const TypeInfo& info = check.language.types[constructor];
    if (parts.empty() && !info.nominal) return typeAt(constructor);
    for (std::size_t i = 0; i < parts.size(); ++i)
        if (info.parts[i].lazy) parts[i] = check.agenda.promiseKept(*info.parts[i].sort, 0);
    return check.types.make(constructor, parts, nowhere);
}

void completePart(Check& check, Type type, std::size_t index, Word value) {
    const FieldInfo& part = check.language.types[constructorOf(type)].parts[index];
    if (part.lazy) return check.agenda.fulfil(check.types.part(type, index), *part.sort, value);
    check.types.enclose(*part.sort, value);
    check.types.word(offsetOf(type) + 1 + static_cast<std::uint32_t>(index)) = check.types.keep(*part.sort, value);
}

} // namespace agrt
