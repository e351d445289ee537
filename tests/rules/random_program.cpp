#include "tests/rules/random_program.hpp"

#include <algorithm>
#include <sstream>

namespace rules_test {

namespace {

class ProgramMaker {
public:
    ProgramMaker(RandomProgram& program, unsigned seed) : program_(program), dice_(seed) {}

    void add(const std::string& nonterminal, Node* parent, int occurrence, int depth) {
        Node& node = program_.nodes.emplace_back(Node{choose(nonterminal, depth), parent, occurrence});
        if (parent != nullptr) parent->children.push_back(&node);
        node.begin = program_.text.size();
        const Alternative& own = alternatives()[node.alternative];
        std::istringstream symbols(own.symbols);
        int next = 0;
        for (std::string symbol; symbols >> symbol;) {
            if (symbol == "('#'") {
                addMixture(node, depth);
                while (!symbol.ends_with('*')) symbols >> symbol;
            } else if (symbol[0] == '\'') {
                write(symbol.substr(1, symbol.size() - 2));
            } else if (symbol == "id") {
                addName(node, own);
            } else {
                const int count = symbol.ends_with('*') ? below(dice_, 5) : symbol.ends_with('?') ? below(dice_, 2) : 1;
                for (int i = 0; i < count; ++i) add(own.children[next].nonterminal, &node, next, depth + 1);
                ++next;
            }
        }
        node.end = program_.text.size() - 1;
    }

private:
    void write(const std::string& token) { program_.text += token + " "; }

    int choose(const std::string& nonterminal, int depth) {
        std::vector<int> fitting;
        for (int i = 0; i < std::ssize(alternatives()); ++i) {
            const Alternative& each = alternatives()[i];
            const bool nests = each.symbols == "B" || each.symbols.ends_with("'+' T") ||
                               (nonterminal == "T" && !each.children.empty());
            if (each.nonterminal == nonterminal && (!nests || (depth < 6 && below(dice_, 2) == 0)))
                fitting.push_back(i);
        }
        return fitting[below(dice_, fitting.size())];
    }

    void addMixture(Node& node, int depth) {
        for (int count = below(dice_, 4); count > 0; --count) {
            const int kind = below(dice_, 2);
            write(kind == 0 ? "#" : "@");
            add(kind == 0 ? "E" : "T", &node, kind, depth + 1);
        }
    }

    /// No block declares a name twice, and uses are mostly of the first few.
    void addName(Node& node, const Alternative& own) {
        node.name = static_cast<char>('p' + below(dice_, 2));
        const auto isTaken = [&](const Node* other) { return other != &node && other->name == node.name; };
        while (own.name != Alternative::Name::used && std::ranges::any_of(node.parent->children, isTaken)) ++node.name;
        node.nameAt = program_.text.size();
        write({node.name});
    }

    RandomProgram& program_;
    std::mt19937 dice_;
};

} // namespace

RandomProgram::RandomProgram(unsigned seed) { ProgramMaker(*this, seed).add("B", nullptr, 0, 0); }

} // namespace rules_test
