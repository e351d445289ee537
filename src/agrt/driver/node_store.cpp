#include <agrt/driver/node_store.hpp>

#include <boost/unordered/unordered_flat_map.hpp>

namespace agrt {

struct NodeStore::Aside {
    boost::unordered_flat_map<std::uint64_t, std::uint32_t> values;
};

NodeStore::NodeStore() : aside_(std::make_unique<Aside>()) {}
NodeStore::~NodeStore() = default;

[[gnu::noinline]] void NodeStore::putAside(std::uint64_t key, std::uint32_t value) { aside_->values[key] = value; }
[[gnu::noinline]] std::uint32_t NodeStore::takeFromAside(std::uint64_t key) const { return aside_->values.at(key); }

} // namespace agrt
