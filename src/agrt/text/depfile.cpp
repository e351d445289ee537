#include <agrt/text/depfile.hpp>

#include <stdexcept>

namespace agrt {
namespace {

std::string escapeForMake(const std::string& path) {
    if (path.find_first_of("\n\t;|\\") != std::string::npos)
        throw std::runtime_error("a depfile cannot name '" + path +
                                 "': Make misreads a line break, a tab, ';', '|' and '\\' in a path");
    std::string escaped;
    for (const char character : path) {
        if (character == '$') escaped += '$';
        if (character == ' ' || character == '#' || character == ':') escaped += '\\';
        escaped += character;
    }
    return escaped;
}

bool isOdd(const std::string& path) { return path.find_first_of("\n\r\t;|\\='\"&*?[%(~<>`^") != std::string::npos; }

} // namespace

std::vector<std::string> withLinksForOddPaths(std::vector<std::string> inputs, const std::filesystem::path& folder) {
    for (std::size_t number = 0; std::string & input : inputs) {
        if (!isOdd(input)) continue;
        const std::filesystem::path link = folder / std::to_string(++number);
        create_directories(folder);
        if (is_symlink(link)) remove(link);
        create_symlink(std::filesystem::absolute(input), link);
        input = link;
    }
    return inputs;
}

std::string depfile(const std::vector<std::string>& targets, const std::vector<std::string>& inputs) {
    std::string text;
    for (const std::string& target : targets) text += (text.empty() ? "" : " ") + escapeForMake(target);
    text += ':';
    for (const std::string& input : inputs) text += " \\\n  " + escapeForMake(input);
    text += '\n';
    // An empty rule for each input keeps Make going when an import has been removed.
    for (const std::string& input : inputs) text += escapeForMake(input) + ":\n";
    return text;
}

} // namespace agrt
