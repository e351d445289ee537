#include <agrt/cli/output_kind.hpp>

#include <agrt/text/pending_file.hpp>

namespace agrt {

void requireReplaceable(const std::string& output, const OutputKind& kind, const std::vector<std::string>& inputs) try {
    namespace fs = std::filesystem;
    if (!fs::is_regular_file(output)) return;
    std::error_code missing;
    for (const std::string& input : inputs)
        if (fs::equivalent(output, input, missing))
            throw std::runtime_error("the output would overwrite '" + input + "'");
    if (platform::destinationOf(output).descriptor) return;
    constexpr std::size_t judgedBytes = std::size_t{16} << 10U;
    std::string start(judgedBytes, '\0');
    start.resize(platform::File::forReading(output).read(start));
    if (!start.empty() && !kind.recognises(start))
        throw std::runtime_error("the output would overwrite '" + output + "', which is not " +
                                 std::string(kind.description) + "; name another file, or delete this one");
} catch (const std::system_error& error) {
    throw UnwritableFile(output, error.code().message());
}

} // namespace agrt
