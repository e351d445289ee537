#include "ag/upgrade/predeclared.hpp"

#include <agrt/exchange/record_writer.hpp>

#include <numeric>

namespace ag::upgrade {
namespace {

using agrt::exchange::ByteWriter;
using agrt::exchange::firstValueCode;
using agrt::exchange::Section;

/// Format 1, for records that are all the file's own. It numbers everything in the order of the spec.
class FirstEncoding final : public agrt::exchange::Encoding {
public:
    explicit FirstEncoding(const agrt::Language& language) : language_(language) {}

    std::size_t constructor(std::size_t index) override { return index; }
    std::size_t space(std::size_t index) override { return index; }
    std::vector<std::size_t> parts(std::size_t constructor) override {
        std::vector<std::size_t> indices(language_.types[constructor].parts.size());
        std::iota(indices.begin(), indices.end(), 0);
        return indices;
    }
    std::vector<std::size_t> attributes(std::size_t space) override {
        const auto indices = language_.namespaces[space].attributes;
        return {indices.begin(), indices.end()};
    }
    void identity(ByteWriter& out, Section section, agrt::Word word, std::size_t index) override {
        out.number(agrt::exchange::ownCode);
        words.emplace(std::pair(section, index), word);
    }
    void bases(ByteWriter& out, std::string_view written, std::size_t /*others*/) override { out.bytes += written; }
    void enumerator(ByteWriter& out, const agrt::SortInfo& /*sort*/, std::size_t index) override {
        out.number(firstValueCode + index);
    }
    void integer(ByteWriter& out, const std::string& digits) override {
        out.number(firstValueCode);
        out.word(std::strtoll(digits.c_str(), nullptr, 10));
    }

    std::map<std::pair<Section, std::size_t>, agrt::Word> words;

private:
    const agrt::Language& language_;
};

} // namespace

Predeclared::Predeclared(const agrt::Language& language) : state_{language, agrt::Source("", ""), {}} {
    for (const std::string_view prelude : language.preludes)
        state_.preludes.emplace_back("<prelude>", std::string(prelude));
    agrt::run(state_);
    agrt::Check& check = *state_.check;
    agrt::exchange::identifyPredeclared(check, identities_);
    std::vector<agrt::EntryRecord*> entries;
    for (agrt::EntryRecord* entry = recordOf(check.scopes.root()).first; entry != nullptr; entry = entry->next)
        if (entry->predeclared) entries.push_back(entry);
    FirstEncoding encoding(language);
    records_ = agrt::exchange::writeRecords(check, entries, encoding).bytes;
    words_ = std::move(encoding.words);
}

std::uint64_t Predeclared::checksum(std::uint64_t fingerprint) const {
    ByteWriter out;
    out.text(state_.language.name);
    out.word(fingerprint);
    return agrt::exchange::checksumOf(out.bytes + records_);
}

std::optional<agrt::exchange::Identity> Predeclared::at(Section section, std::size_t place) const {
    const auto found = words_.find({section, place});
    return found != words_.end() ? identities_.identityOf(section, found->second) : std::nullopt;
}

bool Predeclared::hasType(std::size_t constructor, std::string_view text) const {
    agrt::Check& check = *state_.check;
    const auto parts = state_.language.types[constructor].parts;
    for (const auto& [place, word] : words_) {
        if (place.first != Section::types || agrt::constructorOf({word}) != static_cast<int>(constructor)) continue;
        for (std::size_t i = 0; i < parts.size(); ++i)
            if (parts[i].sort->kind == agrt::SortInfo::Kind::text &&
                check.texts.view({check.inference.partOf({word}, i)}) == text)
                return true;
    }
    return false;
}

} // namespace ag::upgrade
