#pragma once

#include "hail/core/assert.hpp"
#include "hail/pool/slot_table.hpp"

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <list>
#include <vector>

namespace hail {

/// A kind of object, as an index into the caller's table of prefabs.
using PrefabId = std::uint16_t;

struct ObjectStats {
    std::uint64_t created = 0;
    std::uint64_t reused = 0;
    std::uint64_t destroyed = 0;
};

/// Owns objects; callers say spawn and despawn, and hold handles. With pooling off it creates and destroys. With
/// pooling on, a despawned object waits in its prefab's first-in, first-out queue for its next life.
///
/// Invariant: every object is a node of exactly one list, the live one or an idle queue. Splicing moves a node
/// between them without allocating, and an object keeps its address for as long as it exists.
template <class T>
class ObjectProvider {
public:
    struct Entry {
        Handle<T> handle;
        PrefabId prefab = 0;
        T object;
    };

    ObjectProvider(std::size_t prefab_count, bool pooling) : idle_(prefab_count), pooling_{pooling} {}
    // No copies: they would hold iterators into the original.
    ObjectProvider(ObjectProvider&&) noexcept = default;
    ObjectProvider& operator=(ObjectProvider&&) noexcept = default;
    ~ObjectProvider() = default;

    /// Tops the prefab's queue up to `count`. With pooling off there is no queue.
    void prewarm(PrefabId prefab, std::size_t count) {
        HAIL_ASSERT(prefab < idle_.size());
        while (pooling_ && idle_[prefab].size() < count) {
            create_in(idle_[prefab]);
        }
    }

    /// The object starts as a copy of `initial`, so nothing of an earlier life shows.
    Handle<T> spawn(PrefabId prefab, const T& initial) {
        HAIL_ASSERT(prefab < idle_.size());
        if (Entries& queue = idle_[prefab]; queue.empty()) {
            create_in(live_);
        } else {
            live_.splice(live_.end(), queue, queue.begin());
            ++stats_.reused;
        }
        const Handle<T> handle = slots_.acquire(/*row=*/0);  // Nodes never move, so the slot alone finds one.
        live_.back() = {handle, prefab, initial};
        nodes_by_slot_[handle.slot] = std::prev(live_.end());
        return handle;
    }

    /// A stale handle does nothing.
    void despawn(Handle<T> handle) {
        if (!slots_.is_live(handle)) {
            return;
        }
        slots_.release(handle.slot);
        const auto node = nodes_by_slot_[handle.slot];
        if (pooling_) {
            Entries& queue = idle_[node->prefab];
            queue.splice(queue.end(), live_, node);
        } else {
            live_.erase(node);
            ++stats_.destroyed;
        }
    }

    template <class Predicate>
    void despawn_if(Predicate ends) {
        for (auto next = live_.begin(); next != live_.end();) {
            if (const Entry& entry = *next++; ends(entry)) {
                despawn(entry.handle);
            }
        }
    }

    /// Live objects and their handles carry over. Turning pooling off destroys the idle ones.
    void set_pooling(bool pooling) {
        pooling_ = pooling;
        if (!pooling) {
            for (Entries& queue : idle_) {
                stats_.destroyed += queue.size();
                queue.clear();
            }
        }
    }

    /// Null if the handle is stale.
    [[nodiscard]] Entry* find(Handle<T> handle) {
        return slots_.is_live(handle) ? &*nodes_by_slot_[handle.slot] : nullptr;
    }

    /// The live entries, oldest first. Spawning during a loop over them is safe; to despawn, use despawn_if().
    [[nodiscard]] auto begin() { return live_.begin(); }
    [[nodiscard]] auto end() { return live_.end(); }
    [[nodiscard]] auto begin() const { return live_.begin(); }
    [[nodiscard]] auto end() const { return live_.end(); }
    [[nodiscard]] std::size_t size() const { return live_.size(); }

    [[nodiscard]] std::size_t prefab_count() const { return idle_.size(); }
    [[nodiscard]] std::size_t idle_count(PrefabId prefab) const { return idle_[prefab].size(); }
    [[nodiscard]] const ObjectStats& stats() const { return stats_; }

private:
    using Entries = std::list<Entry>;

    /// Also makes room for the object's slot, so that reusing it later allocates nothing.
    void create_in(Entries& entries) {
        entries.emplace_back();
        const auto existing = static_cast<std::uint32_t>(++stats_.created - stats_.destroyed);
        if (existing > nodes_by_slot_.size()) {
            nodes_by_slot_.resize(std::size_t{2} * existing);
            slots_.reserve(2 * existing);
        }
    }

    Entries live_;
    std::vector<Entries> idle_;  ///< By prefab.
    SlotTable<T> slots_;
    std::vector<typename Entries::iterator> nodes_by_slot_;
    ObjectStats stats_;
    bool pooling_;
};

}  // namespace hail
