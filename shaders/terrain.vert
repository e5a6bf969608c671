#version 450 core
#extension GL_GOOGLE_include_directive : require
#include "atmosphere.glsl"

layout(location = 0) in float height_m;
layout(location = 1) in vec2 normal_xz;
layout(location = 2) in uvec4 point;  // Column, row, and 1 for the foot of a skirt.
layout(location = 3) in ivec4 tile;   // Level, x, y and slot.

#ifndef DEPTH_ONLY
#define VARYING out
#include "terrain_varyings.glsl"
#endif

void main() {
    // Points are placed in whole numbers, so neighbours meet exactly. Any past the world's edge fold back onto it.
    ivec2 tile_start = (tile.yz * frame.tile_cells) << tile.x;
    ivec2 cell = min(tile_start + (ivec2(point.xy) << tile.x), frame.world_cells);
    vec2 ground = to_camera_space(frame.world_corner_q16 + cell * frame.cell_q16);
    // Water is the terrain itself, raised to the sea's level and shaded by its depth.
    vec3 surface = vec3(ground.x, max(height_m, frame.sea_level_m), ground.y);
    bool is_skirt = point.z != 0u;
    vec3 placed = is_skirt ? vec3(ground.x, frame.sea_level_m - 1.0, ground.y) : surface;
    gl_Position = frame.view_projection * vec4(placed, 1.0);

#ifndef DEPTH_ONLY
    // A skirt takes the look of the edge that it hangs from, so that the crack it fills does not show.
    position = surface;
    smooth_normal = vec3(normal_xz.x, sqrt(max(1.0 - dot(normal_xz, normal_xz), 0.0)), normal_xz.y);
    vec2 across = vec2(cell - tile_start) / float(frame.tile_cells << tile.x);
    texel_and_height = vec3((0.5 + across * (frame.tile_texels - 1.0)) / frame.tile_texels, height_m);
    fog = fog_at(surface, 1.0);
    facet = vec3(tile.w, 1.0 + (hash(uvec2(cell)) - 0.5) * 0.2, is_skirt ? 0.0 : 0.8);
#endif
}
