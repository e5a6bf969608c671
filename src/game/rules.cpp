#include "hail/game/rules.hpp"

#include "hail/game/craft.hpp"
#include "hail/game/prefabs.hpp"
#include "hail/world/world_index.hpp"

#include <algorithm>
#include <string>

namespace hail {
namespace {

std::string list_names(std::span<const EnemyPrefab> prefabs) {
    std::string names;
    for (const EnemyPrefab& prefab : prefabs) {
        names += fmt::format("{}\"{}\"", names.empty() ? "" : ", ", prefab.name);
    }
    return names;
}

}  // namespace

Result<Rules> load_rules(const WorldIndex& world) {
    Rules rules{.bounds = world.grid.bounds(), .start = world.start, .prefabs = built_in_prefabs()};

    for (const Encounter& encounter : world.encounters) {
        const auto refuse = [&](const std::string& cause) {
            return fail("world " + world.name, "the encounter at {:.0f},{:.0f} {}", to_metres(encounter.centre.x),
                        to_metres(encounter.centre.z), cause);
        };
        if (encounter.members.size() > Encounter::max_members) {
            return refuse(fmt::format("has more than {} members", Encounter::max_members));
        }
        EncounterPlan& plan = rules.encounters.emplace_back(EncounterPlan{.centre = encounter.centre});
        for (const EncounterMember& member : encounter.members) {
            const auto prefab = std::ranges::find(rules.prefabs, member.prefab, &EnemyPrefab::name);
            if (prefab == rules.prefabs.end()) {
                return refuse(fmt::format("has an unknown prefab \"{}\"; use one of {}", member.prefab,
                                          list_names(rules.prefabs)));
            }
            plan.members.push_back({static_cast<PrefabId>(prefab - rules.prefabs.begin()), member.position});
        }
    }

    for (const SolidCircle& solid : world.solids) {
        rules.solids.push_back({solid.centre, solid.radius_q16 + Craft::body_radius_q16});
    }
    rules.solid_grid.build(rules.solids);
    return rules;
}

}  // namespace hail
