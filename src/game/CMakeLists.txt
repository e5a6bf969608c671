hail_add_layer(game
    SOURCES craft.cpp enemy.cpp game.cpp pattern.cpp prefabs.cpp rules.cpp state_hash.cpp storm.cpp
    USES core pool world)
