#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace agrt {

/// Make and Ninja share no way to write some characters, such as `=`, `'` and `*`. This makes a link in the folder to
/// each input that holds one, and gives the inputs with those links in their place. Both tools follow links.
std::vector<std::string> withLinksForOddPaths(std::vector<std::string> inputs, const std::filesystem::path& folder);

/// Tells Make or Ninja that the targets depend on the inputs. Throws std::runtime_error for a path that the format
/// cannot hold.
std::string depfile(const std::vector<std::string>& targets, const std::vector<std::string>& inputs);

} // namespace agrt
