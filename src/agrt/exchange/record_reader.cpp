#include <agrt/exchange/record_reader.hpp>

#include <agrt/check/check.hpp>
#include <agrt/check/construct.hpp>
#include <agrt/contents/integers.hpp>
#include <agrt/exchange/declarations.hpp>

namespace agrt::exchange {

namespace {

/// Reads one file. A record may refer only to those before it, except in late parts and attributes, so neither bases
/// nor the parts that comparison and inference walk can form a cycle.
class Reader {
public:
    /// `in` stands after the heading.
    Reader(Check& check, Identities& identities, const ByteReader& in, const Module& module, ScopeRecord& noScope)
        : check_(check), language_(check.language), identities_(identities), in_(in),
          module_(&*identities.modules.insert(module).first), noScope_(noScope) {}

    /// Gives the top-level entries.
    std::vector<EntryRecord*> read() {
        readOrigins();
        declarations_ = readDeclarations(in_, language_);
        for (std::size_t left = in_.count(); left != 0; --left) readScope();
        for (std::size_t left = in_.count(); left != 0; --left) readEntry();
        const std::size_t typeCount = in_.count();
        while (types_.size() != typeCount) types_.push_back(readType(typeCount));
        quantified_ = 0;
        for (const LatePart& late : lateParts_) {
            const Word part = value(*late.sort);
            if (!late.type.isError()) completePart(check_, late.type, late.index, part);
        }
        for (const EntryRead& entry : entries_) readAttributes(entry);
        in_.require(quantified_ == 0 && in_.remaining() == 0);
        for (const EntryRead& entry : entries_) addDefaults(entry);
        return topLevel_;
    }

private:
    struct Record {
        Word word;
        bool isNew = false;         ///< It has not arrived before, so this file defines it.
        std::size_t quantified = 0; ///< One more than the highest variable in it that no scheme in it binds.
    };
    struct EntryRead : Record {
        const Declaration* space;
    };
    struct LatePart {
        const SortInfo* sort;
        Type type; ///< The error value if the part is not needed.
        std::size_t index;
    };

    void readOrigins() {
        for (std::size_t left = in_.count(); left != 0; --left)
            modules_.push_back(&*identities_.modules.insert(readModule(in_)).first);
        for (std::size_t left = in_.count(); left != 0; --left) {
            const Routes::Id from = routes_[in_.below(routes_.size())];
            routes_.push_back(identities_.routes.follow(check_, from, std::string(in_.text())));
        }
    }

    Identity identity(Section section, std::size_t ownIndex) {
        const std::size_t code = in_.below(firstModuleCode + modules_.size());
        if (code == ownCode) return {section, module_, ownIndex};
        if (code == predeclaredCode) return {section, nullptr, routes_[in_.below(routes_.size())]};
        return {section, modules_[code - firstModuleCode], in_.number()};
    }

    /// Reads an identity, and makes the thing unless it has arrived before.
    template <class Make>
    Record identified(Section section, std::size_t ownIndex, const Make& make) {
        const Identity identity = this->identity(section, ownIndex);
        if (identity.module == nullptr)
            if (const Routes::End end = identities_.routes.endOf(identity.place); sectionOf(check_, end) == section)
                return {end.word};
        if (const Word known = identities_.wordOf(identity); known != 0) return {known};
        const Word made = make();
        identities_.add(identity, made);
        return {made, true};
    }

    void readScope() {
        const Record scope =
            identified(Section::scopes, scopes_.size(), [&] { return check_.scopes.newDetached(true).bits; });
        const std::uint64_t code = in_.number();
        in_.require(code != noneCode);
        const Word base = code == errorCode ? 0 : code == firstValueCode ? noneWord : value(scopeSort);
        if (scope.isNew) recordOf(Scope{scope.word}).base = {base};
        for (std::uint64_t i = firstValueCode + 1; i < code; ++i) {
            const Scope other{value(scopeSort)};
            in_.require(base != 0 && !other.isError());
            if (scope.isNew) check_.scopes.addBase(recordOf(Scope{scope.word}), other);
        }
        scopes_.push_back(scope);
    }

    void readEntry() {
        const Record entry =
            identified(Section::entries, entries_.size(), [&] { return wordFor(&check_.scopes.newPredeclared(0, 0)); });
        const Declaration& declared = declarations_.namespaces[in_.below(declarations_.namespaces.size())];
        const auto space = static_cast<std::uint16_t>(declared.index);
        const NameId name = check_.texts.intern(in_.text());
        const std::size_t home = in_.below(firstScopeCode + scopes_.size());
        const bool adopted = in_.below(2) != 0;
        EntryRecord& record = recordOf(Entry{entry.word});
        if (entry.isNew)
            std::tie(record.space, record.name, record.adopted, record.scope) =
                std::tuple(space, name, adopted, &noScope_);
        in_.require(record.space == space && record.name == name);
        if (home >= firstScopeCode) {
            const Record& scope = scopes_[home - firstScopeCode];
            // A predeclared scope may have gained or lost entries since the file was made.
            if (scope.isNew && entry.isNew) check_.scopes.add(recordOf(Scope{scope.word}), record);
        }
        if (home == topLevelCode) topLevel_.push_back(&record);
        entries_.push_back({entry, &declared});
    }

    void readAttributes(const EntryRead& entry) {
        EntryRecord& record = recordOf(Entry{entry.word});
        for (const std::size_t index : entry.space->fields) {
            const Word word = value(*language_.entryAttributes[index].sort);
            if (entry.isNew) record.attributes()[index] = word;
        }
    }

    /// For the attributes that the spec has gained since the file was made.
    void addDefaults(const EntryRead& entry) {
        if (!entry.isNew) return;
        EntryRecord& record = recordOf(Entry{entry.word});
        const NamespaceInfo& space = language_.namespaces[record.space];
        for (const int index : space.attributes) {
            Word& word = record.attributes()[index];
            if (word == pendingWord) word = check_.defaultOf(record.space, index);
            if (word == pendingWord)
                refuseAsOutdated(in_, "it lacks the attribute " + inQuotes(language_.entryAttributes[index].name) +
                                          " of " + inQuotes(space.name) + ", which has no default");
        }
    }

    Record readType(std::size_t typeCount) {
        quantified_ = 0;
        const std::size_t code = in_.below(firstConstructorCode + declarations_.types.size());
        if (code == quantifiedCode) {
            const std::size_t index = in_.below(typeCount);
            return {quantifiedVariable(index).bits, true, index + 1};
        }
        if (code == schemeCode) {
            const Type body{value(typeSort)};
            return {check_.inference.scheme(body, quantified_).bits};
        }
        const Declaration& declared = declarations_.types[code - firstConstructorCode];
        const auto constructor = static_cast<int>(declared.index);
        const TypeInfo& info = language_.types[constructor];
        std::vector<Word> parts(info.parts.size());
        for (const std::size_t i : declared.fields)
            if (!comesLate(info, i)) parts[i] = value(*info.parts[i].sort);
        const auto make = [&] { return construct(check_, constructor, parts).bits; };
        const Record type =
            info.nominal ? identified(Section::types, types_.size(), make) : Record{make(), true, quantified_};
        if (type.word != 0 && constructorOf({type.word}) != constructor)
            refuseAsOutdated(in_, "one of its " + inQuotes(info.name) + " types is another kind of type here");
        for (const std::size_t i : declared.fields)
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
        case Kind::enumeration: in_.require(number == 0); return enumerator(sort);
        case Kind::scope: return scopes_[below(scopes_.size())].word;
        case Kind::entry: return entries_[below(entries_.size())].word;
        case Kind::type:
            quantified_ = std::max(quantified_, types_[below(types_.size())].quantified);
            return types_[number].word;
        case Kind::integer: in_.require(number == 0); return integer();
        case Kind::text: in_.require(number == 0); return check_.texts.textOf(in_.text()).bits;
        default: return list(sort, below(in_.remaining() + 1));
        }
    }

    Word enumerator(const SortInfo& sort) {
        const std::string_view name = in_.text();
        const auto found = std::ranges::find(sort.values, name);
        if (found == sort.values.end()) refuseAsOutdated(in_, "the spec's enum has no value " + inQuotes(name));
        return static_cast<Word>(found - sort.values.begin()) + 1;
    }

    Word integer() {
        const Option<Int> number = readInt(check_, check_.texts, in_.text());
        in_.require(number.isSome().isTrue());
        return number.bits;
    }

    Word list(const SortInfo& sort, std::size_t size) {
        in_.require(sort.kind != SortInfo::Kind::tuple || size == sort.fields.size());
        const Arena::Mark mark = check_.scratch.mark();
        auto items = List<Any>::empty();
        for (; size != 0; --size) {
            const Word item = value(sort.ofItem(items.size()));
            items.append(check_.scratch) = {item};
        }
        std::uint32_t fault = 0;
        const bool isMap = sort.kind == SortInfo::Kind::map;
        const Word made =
            sort.hasKeys() ? check_.keys.makeSet(check_.scratch, *sort.element, isMap, items, fault).bits : items.bits;
        const Word kept = check_.types.keep(sort, made);
        check_.scratch.release(mark);
        return kept;
    }

    Check& check_;
    const Language& language_;
    Identities& identities_;
    ByteReader in_;
    const Module* module_;
    ScopeRecord& noScope_;
    std::vector<const Module*> modules_;
    std::vector<Routes::Id> routes_{Routes::root};
    Declarations declarations_;
    std::vector<Record> scopes_;
    std::vector<EntryRead> entries_;
    std::vector<Record> types_;
    std::vector<LatePart> lateParts_;
    std::vector<EntryRecord*> topLevel_;
    std::size_t quantified_ = 0; ///< The most of any type read since this was reset.
};

} // namespace

std::vector<EntryRecord*> readRecords(Check& check, Identities& identities, const ByteReader& in, const Module& module,
                                      ScopeRecord& noScope) {
    return Reader(check, identities, in, module, noScope).read();
}

} // namespace agrt::exchange
