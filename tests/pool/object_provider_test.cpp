#include "hail/pool/object_provider.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace hail {
namespace {

using Provider = ObjectProvider<std::string>;
using testing::ElementsAre;
using testing::FieldsAre;

std::vector<std::string> live_objects(const Provider& provider) {
    std::vector<std::string> objects;
    for (const auto& entry : provider) {
        objects.push_back(entry.object);
    }
    return objects;
}

TEST(ObjectProvider, DespawningAndRespawningGivesTwoDistinctLives) {
    for (const bool pooling : {true, false}) {
        Provider provider{/*prefab_count=*/1, pooling};
        const auto first = provider.spawn(0, "first");
        provider.find(first)->object = "changed";
        provider.despawn(first);
        const auto second = provider.spawn(0, "second");
        provider.despawn(first);
        EXPECT_EQ(provider.find(first), nullptr);
        EXPECT_EQ(provider.find(second)->object, "second");
        EXPECT_THAT(provider.stats(), pooling ? FieldsAre(1, 1, 0) : FieldsAre(2, 0, 1));
    }
}

TEST(ObjectProvider, ReusesTheLongestIdleObjectOfTheSamePrefab) {
    Provider provider{/*prefab_count=*/2, /*pooling=*/true};
    const auto a = provider.spawn(0, "a");
    const auto b = provider.spawn(0, "b");
    const auto* const address_of_b = provider.find(b);
    provider.despawn(b);
    provider.despawn(a);
    provider.spawn(1, "other");
    EXPECT_EQ(provider.idle_count(0), 2);
    EXPECT_EQ(provider.find(provider.spawn(0, "c")), address_of_b);
}

TEST(ObjectProvider, PrewarmTopsUpOnlyWhilePooling) {
    Provider provider{/*prefab_count=*/1, /*pooling=*/true};
    provider.prewarm(0, 3);
    provider.prewarm(0, 5);
    const auto handle = provider.spawn(0, "kept");
    EXPECT_THAT(provider.stats(), FieldsAre(5, 1, 0));

    provider.set_pooling(false);
    provider.prewarm(0, 5);
    EXPECT_THAT(provider.stats(), FieldsAre(5, 1, 4));
    EXPECT_EQ(provider.find(handle)->object, "kept");
}

TEST(ObjectProvider, KeepsSpawningOrderThroughChangesMadeInALoop) {
    for (const bool pooling : {true, false}) {
        Provider provider{/*prefab_count=*/1, pooling};
        for (const char* name : {"a", "b", "c"}) {
            provider.spawn(0, name);
        }
        provider.despawn_if([](const auto& entry) { return entry.object == "a"; });
        for (const auto& entry : provider) {
            if (entry.object.size() == 1) {
                provider.spawn(0, entry.object + "2");
            }
        }
        EXPECT_THAT(live_objects(provider), ElementsAre("b", "c", "b2", "c2"));
    }
}

}  // namespace
}  // namespace hail
