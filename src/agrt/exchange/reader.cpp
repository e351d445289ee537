#include <agrt/exchange/reader.hpp>

#include <agrt/eval/evaluator.hpp>
#include <agrt/exchange/format.hpp>
#include <agrt/types/construct.hpp>

namespace agrt::exchange {

namespace {

/// Reads one file. A record may refer only to those before it, except in late parts and attributes, so neither bases
/// nor the parts that comparison and inference walk can form a cycle.
class Reader {
public:
    Reader(Evaluator& evaluator, Identities& identities, const Interface& file, ScopeRecord& noScope)
        : evaluator_(evaluator), language_(evaluator.language), identities_(identities), in_(file), noScope_(noScope) {}

    /// Gives the top-level entries.
    std::vector<EntryRecord*> read() {
        readLanguage();
        for (std::size_t left = in_.count(); left != 0; --left) readScope();
        for (std::size_t left = in_.count(); left != 0; --left) readEntry();
        const std::size_t typeCount = in_.count();
        while (types_.size() != typeCount) types_.push_back(readType(typeCount));
        quantified_ = 0;
        for (const LatePart& late : lateParts_) {
            const Word part = value(*late.sort);
            if (!late.type.isError()) completePart(evaluator_, late.type, late.index, part);
        }
        for (const Record& entry : entries_) readAttributes(entry);
        in_.require(quantified_ == 0 && in_.remaining() == 0);
        return topLevel_;
    }

    [[noreturn]] void refuse(const std::string& cause) const { in_.refuse(cause); }

private:
    struct Record {
        Word word;
        bool isNew = false;         ///< It has not arrived before, so this file defines it.
        std::size_t quantified = 0; ///< One more than the highest variable in it that no scheme in it binds.
    };
    struct LatePart {
        const SortInfo* sort;
        Type type; ///< The error value if the part is not needed.
        std::size_t index;
    };

    void readLanguage() {
        constexpr std::size_t longestShownName = 100;
        if (const std::string_view name = in_.text(); name != language_.name)
            refuse("it is for the language " + std::string(name.substr(0, longestShownName)) + ", not " +
                   std::string(language_.name));
        if (in_.word() != language_.fingerprint)
            refuse("it is from another version of the spec of " + std::string(language_.name) + "; export it again");
    }

    /// Reads an identity, and makes the thing unless it has arrived before.
    template <class Make>
    Record identified(Section section, std::size_t ownIndex, const Make& make) {
        const std::uint64_t code = in_.number();
        const Identity identity =
            code == 0 ? Identity{section, in_.checksum(), ownIndex} : Identity{section, in_.word(), code - 1};
        if (const Word known = identities_.wordOf(identity); known != 0) return {known};
        const Word made = make();
        identities_.add(identity, made);
        return {made, true};
    }

    void readScope() {
        const Record scope =
            identified(Section::scopes, scopes_.size(), [&] { return evaluator_.scopes.newDetached(true).bits; });
        const Word base = value(baseSort);
        if (scope.isNew) recordOf(Scope{scope.word}).base = {base};
        scopes_.push_back(scope);
    }

    void readEntry() {
        const Record entry = identified(Section::entries, entries_.size(),
                                        [&] { return wordFor(&evaluator_.scopes.newPredeclared(0, 0)); });
        const auto space = static_cast<std::uint16_t>(in_.below(language_.namespaces.size()));
        const NameId name = evaluator_.texts.intern(in_.text());
        const std::size_t home = in_.below(firstScopeCode + scopes_.size());
        const bool adopted = in_.below(2) != 0;
        EntryRecord& record = recordOf(Entry{entry.word});
        if (entry.isNew)
            std::tie(record.space, record.name, record.adopted, record.scope) =
                std::tuple(space, name, adopted, &noScope_);
        in_.require(record.space == space && record.name == name);
        if (home >= firstScopeCode) {
            const Record& scope = scopes_[home - firstScopeCode];
            in_.require(scope.isNew == entry.isNew);
            if (entry.isNew) evaluator_.scopes.add(recordOf(Scope{scope.word}), record);
        }
        if (home == topLevelCode) topLevel_.push_back(&record);
        entries_.push_back(entry);
    }

    void readAttributes(const Record& entry) {
        EntryRecord& record = recordOf(Entry{entry.word});
        for (const std::size_t index : language_.namespaces[record.space].attributes) {
            const Word word = value(*language_.entryAttributes[index].sort);
            if (entry.isNew) record.attributes()[index] = word;
        }
    }

    Record readType(std::size_t typeCount) {
        quantified_ = 0;
        const std::size_t code = in_.below(firstConstructorCode + language_.types.size());
        if (code == quantifiedCode) {
            const std::size_t index = in_.below(typeCount);
            return {quantifiedVariable(index).bits, true, index + 1};
        }
        if (code == schemeCode) {
            const Type body{value(typeSort)};
            return {evaluator_.inference.scheme(body, quantified_).bits};
        }
        const auto constructor = static_cast<int>(code - firstConstructorCode);
        const TypeInfo& info = language_.types[constructor];
        std::vector<Word> parts;
        for (std::size_t i = 0; i < info.parts.size(); ++i)
            parts.push_back(comesLate(info, i) ? 0 : value(*info.parts[i].sort));
        const auto make = [&] { return construct(evaluator_, constructor, parts).bits; };
        const Record type =
            info.nominal ? identified(Section::types, types_.size(), make) : Record{make(), true, quantified_};
        in_.require(type.word == 0 || constructorOf({type.word}) == constructor);
        for (std::size_t i = 0; i < info.parts.size(); ++i)
            if (comesLate(info, i)) lateParts_.push_back({info.parts[i].sort, {type.isNew ? type.word : 0}, i});
        return type;
    }

    Word value(const SortInfo& sort) {
        const std::uint64_t code = in_.number();
        const bool isOption = sort.kind == SortInfo::Kind::option;
        if (code == errorCode) return 0;
        if (code != noneCode) return presentValue(isOption ? *sort.element : sort, code - firstValueCode);
        in_.require(isOption);
        return noneWord;
    }

    Word presentValue(const SortInfo& sort, std::uint64_t number) {
        using Kind = SortInfo::Kind;
        const auto below = [&](std::size_t limit) {
            in_.require(number < limit);
            return number;
        };
        switch (sort.kind) {
        case Kind::boolean: return Bool::of(below(2) != 0).bits;
        case Kind::enumeration: return below(sort.values.size()) + 1;
        case Kind::scope: return scopes_[below(scopes_.size())].word;
        case Kind::entry: return entries_[below(entries_.size())].word;
        case Kind::type:
            quantified_ = std::max(quantified_, types_[below(types_.size())].quantified);
            return types_[number].word;
        case Kind::integer: in_.require(number == 0); return integer();
        case Kind::text: in_.require(number == 0); return evaluator_.text(in_.text()).bits;
        default: return list(sort, below(in_.remaining() + 1));
        }
    }

    Word integer() {
        const auto number = static_cast<std::int64_t>(in_.word());
        in_.require(-Int::largest <= number && number <= Int::largest);
        return Int::of(number).bits;
    }

    Word list(const SortInfo& sort, std::size_t size) {
        const Arena::Mark mark = evaluator_.scratch.mark();
        auto items = List<AnyValue>::empty();
        for (; size != 0; --size) {
            const Word item = value(*sort.element);
            items.append(evaluator_.scratch) = {item};
        }
        const Word kept = evaluator_.types.keep(sort, items.bits);
        evaluator_.scratch.release(mark);
        return kept;
    }

    Evaluator& evaluator_;
    const Language& language_;
    Identities& identities_;
    ByteReader in_;
    ScopeRecord& noScope_;
    std::vector<Record> scopes_;
    std::vector<Record> entries_;
    std::vector<Record> types_;
    std::vector<LatePart> lateParts_;
    std::vector<EntryRecord*> topLevel_;
    std::size_t quantified_ = 0; ///< The most of any type read since this was reset.
};

} // namespace

void importAll(Evaluator& evaluator, Identities& identities, std::span<const Interface> files) {
    // An entry can arrive inside a value first, and from the file that declares it later.
    ScopeRecord& noScope = recordOf(evaluator.scopes.newDetached(false));
    std::map<const EntryRecord*, const Interface*> origins;
    for (const Interface& file : files) {
        Reader reader(evaluator, identities, file, noScope);
        for (EntryRecord* entry : reader.read()) {
            if (entry->scope != &noScope) continue;
            evaluator.scopes.add(recordOf(evaluator.scopes.root()), *entry);
            if (const auto rival = origins.find(evaluator.scopes.rivalOf(*entry)); rival != origins.end())
                reader.refuse("it declares '" + std::string(evaluator.texts.text(entry->name)) + "', and so does '" +
                              rival->second->name + "'");
            origins.emplace(entry, &file);
        }
    }
}

} // namespace agrt::exchange
