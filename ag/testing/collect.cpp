#include "ag/testing/collect.hpp"

#include "ag/codes.hpp"
#include "ag/compose/imports.hpp"
#include "ag/parse/parse.hpp"
#include "ag/testing/files.hpp"
#include "ag/testing/marks.hpp"

#include <agrt/diagnostics/spelling.hpp>
#include <agrt/host/loader.hpp>

#include <fmt/format.h>

#include <map>
#include <numeric>
#include <utility>

namespace ag::testing {
namespace {

namespace fs = std::filesystem;
using syntax::TestItem;

/// What the settings so far say.
struct Settings {
    std::string prefix;
    syntax::Word start;
    std::vector<Program> preambles;
    std::vector<Program> frames; ///< Innermost first.
    Marks marks;
    std::map<std::string, Program> files;
    bool together = false;
};

bool holdsOnlyTests(const syntax::Spec& spec) {
    const auto empty = [](const auto&... lists) { return (lists.empty() && ...); };
    return empty(spec.language.text, spec.imports, spec.tokens, spec.precedences, spec.types, spec.enums,
                 spec.attributes, spec.namespaces, spec.builtins, spec.preludes, spec.functions, spec.nonterminals,
                 spec.refinements);
}

class Collector {
public:
    Collector(const std::vector<fs::path>& libraryFolders, agrt::Diagnostics& diagnostics,
              const CollectOptions& options)
        : libraryFolders_(libraryFolders), diagnostics_(diagnostics), options_(options) {}

    Tests collect(const std::string& spec) && {
        addSource(spec);
        modules_ = loadModules(result_.sources, libraryFolders_, diagnostics_);
        for (const Module& module : modules_)
            for (const auto& import : module.spec.imports)
                result_.imports.push_back(fs::path(module.source->name()).parent_path() / import.text);
        addModule(modules_.back(), "");
        if (!agrt::hasErrors(diagnostics_)) requireDistinctNames();
        return std::move(result_);
    }

private:
    const agrt::Source& addSource(const std::string& path) {
        const bool isEdited = options_.edited != nullptr && options_.edited->name() == path;
        return *result_.sources.emplace_back(
            std::make_unique<agrt::Source>(isEdited ? *options_.edited : agrt::Source::read(path)));
    }

    void addModule(const Module& module, const std::string& prefix) {
        Settings settings;
        settings.prefix = prefix;
        addItems(module.spec.tests, module, settings);
        for (const auto& file : testFilesOf(module.source->name())) {
            const auto& source = addSource(file);
            const auto parsed = parseSpec(source, diagnostics_);
            if (!holdsOnlyTests(parsed)) report({&source, {}}, "a test file can hold only tests and their settings");
            addItems(parsed.tests, module, settings);
        }
    }

    void addItems(const std::vector<TestItem>& items, const Module& module, Settings settings) {
        using Form = TestItem::Form;
        for (const auto& item : items) {
            switch (item.form) {
            case Form::test: addTest(item, settings); break;
            case Form::group: addGroup(item, module, settings); break;
            case Form::preamble: settings.preambles.push_back(readPreamble(item, settings.marks)); break;
            case Form::file: settings.files[agrt::plainPath(item.name.text)] = readShared(item, settings.marks); break;
            case Form::together: settings.together = true; break;
            case Form::start: settings.start = item.start; break;
            case Form::within: addFrame(item, settings); break;
            case Form::marks: settings.marks = {item.words[0].text, item.words[1].text}; break;
            case Form::suite: addSuite(item, settings); break;
            case Form::base: addBase(item, module, settings.prefix); break;
            case Form::equivalent: addEquivalence(item, module); break;
            }
            // The parser has reported an empty mark.
            if (settings.marks.opener.empty() || settings.marks.closer.empty()) return;
        }
    }

    void addGroup(const TestItem& group, const Module& module, Settings settings) {
        settings.prefix += group.name.text + '/';
        addItems(group.items, module, std::move(settings));
    }

    Test& newTest(const std::string& name, const TestItem& item, const Settings& settings) {
        if (name.empty() || name.find_first_of("\n\r") != std::string::npos)
            report(item.name.where, "the name of a test must be one line, and not empty");
        auto& test = result_.tests.emplace_back();
        test.name = settings.prefix + name;
        test.where = item.name.where;
        test.start = item.start.text.empty() ? settings.start : item.start;
        test.preambles = settings.preambles;
        return test;
    }

    void addTest(const TestItem& item, const Settings& settings) {
        auto& test = newTest(item.name.text, item, settings);
        test.program = readProgram(item.program, settings.marks, diagnostics_);
        for (const auto& frame : settings.frames) test.program = enclose(std::move(test.program), frame);
        addFiles(test, item, settings);
        test.expectations = assignMarks(item.expectations, test.program, diagnostics_);
        for (Expectation& expectation : test.expectations)
            for (const syntax::Expectation& fix : expectation.written.fixes) {
                auto& fixed = expectation.fixedPrograms.emplace_back();
                if (fix.program.where.source != nullptr) fixed = readFixed(fix.program, settings.marks);
            }
    }

    void addFiles(Test& test, const TestItem& item, const Settings& settings) {
        const auto has = [&](const std::string& path) {
            return path == programPath || std::ranges::count(test.files, path, &TestFile::path) != 0;
        };
        for (const TestItem& file : item.items) {
            const std::string path = agrt::plainPath(file.name.text);
            if (has(path)) report(file.name.where, fmt::format("this test already has a file '{}'", path));
            test.files.push_back({path, append(test.program, readProgram(file.program, settings.marks, diagnostics_))});
        }
        for (const auto& [path, program] : settings.files)
            if (!has(path)) test.files.push_back({path, append(test.program, program)});
        test.together = settings.together;
    }

    Program readPreamble(const TestItem& item, const Marks& marks) {
        if (item.program.where.source != nullptr) return readShared(item, marks);
        const fs::path path = fs::path(item.where.source->name()).parent_path() / item.name.text;
        result_.imports.push_back(path);
        try {
            const agrt::Source& source = addSource(path);
            const Span whole{0, static_cast<std::uint32_t>(source.text().size())};
            Program program{
                std::string(source.text()), {}, whole, std::vector<std::uint32_t>(whole.end), {&source, whole}};
            std::iota(program.origins.begin(), program.origins.end(), 0);
            return program;
        } catch (const agrt::UnreadableFile& error) {
            report(item.name.where, error.what());
            return {};
        }
    }

    Program readShared(const TestItem& item, const Marks& marks) {
        Program program = readProgram(item.program, marks, diagnostics_);
        const std::string what = item.form == TestItem::Form::file ? "a file that tests share" : "a preamble";
        if (!program.marks.empty()) report(program.locate(program.marks.front()), what + " cannot have marks");
        return program;
    }

    std::string readFixed(const syntax::Word& written, const Marks& marks) {
        const Program program = readProgram(written, marks, diagnostics_);
        if (!program.marks.empty()) report(program.locate(program.marks.front()), "a fixed program cannot have marks");
        return program.text;
    }

    void addFrame(const TestItem& item, Settings& settings) {
        auto frame = readProgram(item.program, settings.marks, diagnostics_);
        if (frame.marks.size() != 1 || frame.marks.front().size() != 0)
            return report(item.program.where, fmt::format("this needs one empty mark, {}{}, where the program goes",
                                                          settings.marks.opener, settings.marks.closer));
        settings.frames.insert(settings.frames.begin(), std::move(frame));
    }

    void addSuite(const TestItem& item, const Settings& settings) {
        const auto home = fs::path(item.where.source->name()).parent_path();
        const auto programs = programsIn(result_.suites.emplace_back(home / item.name.text), options_.maxSuiteFiles);
        if (!programs)
            return diagnostics_.push_back(
                {item.name.where,
                 SpecCode("limit"),
                 fmt::format("this holds more than the limit of {} files, so only 'agc test' runs it",
                             options_.maxSuiteFiles),
                 {},
                 agrt::Severity::warning});
        if (programs->empty()) report(item.name.where, fmt::format("there are no programs in '{}'", item.name.text));
        for (const auto& file : *programs) newTest(file.lexically_proximate(home), item, settings).file = file;
    }

    void addEquivalence(const TestItem& item, const Module& module) {
        if (item.name.text.empty()) report(item.name.where, "say why the mutant is equivalent");
        result_.equivalences.push_back({item.program, &module != &modules_.back()});
    }

    void addBase(const TestItem& item, const Module& extension, const std::string& outerPrefix) {
        const auto file = findImport(item.name, libraryFolders_);
        const auto base = std::ranges::find_if(modules_, [&](const Module& module) {
            return file && extension.imported.contains(module.source) && fs::equivalent(*file, module.source->name());
        });
        if (base == modules_.end())
            return report(item.name.where, fmt::format("this spec does not import '{}'", item.name.text));

        auto outer = std::exchange(result_.tests, {});
        const auto prefix = outerPrefix + file->stem().string() + '/';
        addModule(*base, prefix);
        // What the base changed in its own base says nothing about this extension.
        std::erase_if(result_.tests, [](const Test& test) { return test.changedAt.has_value(); });
        if (result_.tests.empty()) report(item.name.where, fmt::format("'{}' has no tests", item.name.text));
        for (auto& test : result_.tests) test.ofBase = true;
        for (const auto& changed : item.words) markChanged(changed, prefix);
        result_.tests.insert(result_.tests.begin(), std::make_move_iterator(outer.begin()),
                             std::make_move_iterator(outer.end()));
    }

    void markChanged(const syntax::Word& name, const std::string& prefix) {
        agrt::Spelling spelling(name.text);
        if (const auto test = std::ranges::find(result_.tests, prefix + name.text, &Test::name);
            test != result_.tests.end()) {
            test->changedAt = name.where;
            return;
        }
        for (const auto& test : result_.tests) spelling.consider(std::string_view(test.name).substr(prefix.size()));
        diagnostics_.push_back(
            spelling.suggestIn({name.where, SpecCode("test"), fmt::format("the base has no test '{}'", name.text)}));
    }

    void requireDistinctNames() {
        std::map<std::string_view, Location> seen;
        for (const auto& test : result_.tests)
            if (const auto [first, isNew] = seen.try_emplace(test.name, test.where); !isNew)
                report(test.where, fmt::format("there is already a test '{}'", test.name),
                       {{first->second, "it is here"}});
    }

    void report(const Location& where, std::string message, std::vector<agrt::Note> notes = {}) {
        diagnostics_.push_back({where, SpecCode("test"), std::move(message), std::move(notes)});
    }

    const std::vector<fs::path>& libraryFolders_;
    agrt::Diagnostics& diagnostics_;
    const CollectOptions& options_;
    std::vector<Module> modules_;
    Tests result_;
};

} // namespace

Tests collectTests(const std::string& spec, const std::vector<fs::path>& libraryFolders, agrt::Diagnostics& diagnostics,
                   const CollectOptions& options) {
    return Collector(libraryFolders, diagnostics, options).collect(spec);
}

bool matchesFilter(std::string_view name, std::string_view pattern) {
    while (true) {
        const auto piece = pattern.substr(0, pattern.find('*'));
        const auto found = name.find(piece);
        if (found == std::string_view::npos) return false;
        if (piece.size() == pattern.size()) return true;
        name.remove_prefix(found + piece.size());
        pattern.remove_prefix(piece.size() + 1);
    }
}

} // namespace ag::testing
