#include <agrt/exchange/record_writer.hpp>

#include <agrt/check/check.hpp>
#include <agrt/contents/integers.hpp>
#include <agrt/contents/order.hpp>

#include <unordered_map>

namespace agrt::exchange {

namespace {

/// The records of one section, numbered as they are written.
struct Table {
    std::unordered_map<Word, std::uint64_t> indices;
    ByteWriter records;

    [[nodiscard]] bool has(Word word) const { return indices.contains(word); }
};

/// Writes some entries and all that they lead to. It keeps its own stacks, since types and bases can be of any depth.
class RecordWriter {
public:
    RecordWriter(Check& check, Encoding& encoding) : check_(check), language_(check.language), encoding_(encoding) {}

    void addTopLevel(EntryRecord& entry) {
        owner_ = &entry;
        addEntry(entry, topLevelCode);
    }

    Records finish() {
        ByteWriter attributes;
        ByteWriter parts;
        while (!attributes_.empty() || !lateParts_.empty()) {
            drain(attributes_, attributes);
            drain(lateParts_, parts);
        }
        ByteWriter out;
        for (const Table* table : {&scopes_, &entries_, &types_}) {
            out.number(table->indices.size());
            out.bytes += table->records.bytes;
        }
        return {out.bytes + parts.bytes + attributes.bytes, std::move(unsettled_)};
    }

private:
    struct Waiting {
        const SortInfo* sort;
        Word word;
        const EntryRecord* owner;
    };

    void drain(std::vector<Waiting>& queue, ByteWriter& out) {
        for (const Waiting& each : std::exchange(queue, {})) {
            owner_ = each.owner;
            forEachType(*each.sort, each.word, [&](Type type) { addType(type); });
            value(out, *each.sort, each.word);
        }
    }

    /// Its types must have been added.
    void value(ByteWriter& out, const SortInfo& sort, Word word) {
        using Kind = SortInfo::Kind;
        if (word == 0 || word == noneWord) return out.number(word == 0 ? errorCode : noneCode);
        switch (sort.kind) {
        case Kind::option: return value(out, *sort.element, word);
        case Kind::boolean: return out.number(firstValueCode + word - 1);
        case Kind::enumeration: return encoding_.enumerator(out, sort, word - 1);
        case Kind::scope: return out.number(firstValueCode + indexOf(Scope{word}));
        case Kind::entry: return out.number(firstValueCode + indexOf(Entry{word}));
        case Kind::type: return out.number(codeOf(check_.types.resolve({word})));
        case Kind::integer: return encoding_.integer(out, decimalOf(check_.texts, Int{word}));
        case Kind::text: out.number(firstValueCode); return out.text(check_.texts.view({word}));
        default:
            const std::vector<Word> items = itemsInOrder(check_.texts, sort, word);
            out.number(firstValueCode + items.size());
            for (std::size_t i = 0; i < items.size(); ++i) value(out, sort.ofItem(i), items[i]);
        }
    }

    std::uint64_t codeOf(Type type) {
        if (isVariable(type) && (unsettled_.empty() || unsettled_.back() != owner_)) unsettled_.push_back(owner_);
        return type.isError() || isVariable(type) ? errorCode : firstValueCode + types_.indices.at(type.bits);
    }

    std::uint64_t indexOf(Scope scope) {
        for (std::vector<Scope> open{scope}; !open.empty();) {
            const std::size_t depth = open.size();
            const ScopeRecord& last = recordOf(open.back());
            for (const Scope base : last.otherBases)
                if (!scopes_.has(base.bits)) open.push_back(base);
            if (last.base.isSome().isTrue() && !scopes_.has(last.base.bits)) open.push_back(last.base.value());
            if (open.size() != depth) continue;
            open.pop_back();
            if (!scopes_.has(wordFor(&last))) addScope(last);
        }
        return scopes_.indices.at(scope.bits);
    }

    std::uint64_t indexOf(Entry entry) {
        if (recordOf(entry).scope->kept) indexOf(scopeFor(recordOf(entry).scope));
        if (!entries_.has(entry.bits)) addEntry(recordOf(entry), noScopeCode);
        return entries_.indices.at(entry.bits);
    }

    /// Numbers a record and writes its identity.
    std::uint64_t identify(Section section, Table& table, Word word) {
        const std::uint64_t index = table.indices.size();
        table.indices.emplace(word, index);
        encoding_.identity(table.records, section, word, index);
        return index;
    }

    void addScope(const ScopeRecord& scope) {
        const std::uint64_t index = identify(Section::scopes, scopes_, wordFor(&scope));
        ByteWriter base;
        value(base, baseSort, scope.base.bits);
        for (const Scope other : scope.otherBases) value(base, scopeSort, other.bits);
        encoding_.bases(scopes_.records, base.bytes, scope.otherBases.size());
        for (EntryRecord* entry = scope.first; entry != nullptr; entry = entry->next)
            addEntry(*entry, firstScopeCode + index);
    }

    void addEntry(EntryRecord& entry, std::uint64_t home) {
        identify(Section::entries, entries_, wordFor(&entry));
        ByteWriter& out = entries_.records;
        out.number(encoding_.space(entry.space));
        out.text(check_.texts.text(entry.name));
        out.number(home);
        out.number(entry.adopted ? 1 : 0);
        for (const std::size_t index : encoding_.attributes(entry.space)) {
            const Word word = entry.attributes()[index];
            attributes_.push_back({language_.entryAttributes[index].sort, word != pendingWord ? word : 0, owner_});
        }
    }

    /// Writes the type after its early parts.
    void addType(Type root) {
        std::vector<Type> stack;
        const auto push = [&](Type type) {
            type = check_.types.resolve(type);
            if (!type.isError() && !isVariable(type) && !types_.has(type.bits)) stack.push_back(type);
        };
        for (push(root); !stack.empty();) {
            const std::size_t depth = stack.size();
            const Type type = stack.back();
            forEachEarlyPart(type, [&](const SortInfo& sort, Word part) { forEachType(sort, part, push); });
            if (stack.size() != depth) continue;
            stack.pop_back();
            if (!types_.has(type.bits)) writeType(type);
        }
    }

    template <class Visit>
    void forEachEarlyPart(Type type, const Visit& visit) {
        if (constructorOf(type) == quantifiedConstructor) return;
        if (constructorOf(type) == schemeConstructor) return visit(typeSort, check_.types.bodyOf(type).bits);
        const TypeInfo& info = language_.types[constructorOf(type)];
        for (const std::size_t i : encoding_.parts(constructorOf(type)))
            if (!comesLate(info, i)) visit(*info.parts[i].sort, check_.inference.partOf(type, i));
    }

    void writeType(Type type) {
        ByteWriter& out = types_.records;
        const int constructor = constructorOf(type);
        if (constructor == quantifiedConstructor) {
            out.number(quantifiedCode);
            out.number(offsetOf(type));
        } else if (constructor == schemeConstructor) {
            out.number(schemeCode);
        } else {
            const TypeInfo& info = language_.types[constructor];
            out.number(firstConstructorCode + encoding_.constructor(constructor));
            if (info.nominal) identify(Section::types, types_, type.bits);
            for (const std::size_t i : encoding_.parts(constructorOf(type)))
                if (comesLate(info, i))
                    lateParts_.push_back({info.parts[i].sort, check_.inference.partOf(type, i), owner_});
        }
        forEachEarlyPart(type, [&](const SortInfo& sort, Word part) { value(out, sort, part); });
        types_.indices.emplace(type.bits, types_.indices.size());
    }

    Check& check_;
    const Language& language_;
    Encoding& encoding_;
    Table scopes_;
    Table entries_;
    Table types_;
    std::vector<Waiting> attributes_;
    std::vector<Waiting> lateParts_;
    const EntryRecord* owner_ = nullptr; ///< The top-level entry that led to what is being written.
    std::vector<const EntryRecord*> unsettled_;
};

} // namespace

Records writeRecords(Check& check, std::span<EntryRecord* const> topLevel, Encoding& encoding) {
    RecordWriter writer(check, encoding);
    for (EntryRecord* entry : topLevel) writer.addTopLevel(*entry);
    return writer.finish();
}

} // namespace agrt::exchange
