#include <agrt/host/interface.hpp>

#include <agrt/text/file_bytes.hpp>
#include <agrt/text/pending_file.hpp>

namespace agrt {

Interface Interface::read(const std::string& path) { return {path, std::string(FileBytes::read(path).view())}; }

void Interface::write(const std::string& path) const {
    const PendingFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace agrt
