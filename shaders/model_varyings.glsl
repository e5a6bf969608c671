// Define VARYING as `out` or `in` first. Centroid keeps multisampling from reading past a triangle's edge.
// Light is worked out at the vertices: the models are faceted and small on the screen.
layout(location = 0) centroid VARYING vec3 steady_light;  // What the surface gives in shadow, with its colour,
layout(location = 1) centroid VARYING vec3 sun_light;     // and what the sun adds.
layout(location = 2) VARYING vec3 shadow_at;
layout(location = 3) centroid VARYING vec4 veil;  // Fog and flash: light added, and how much it hides.
layout(location = 4) VARYING vec3 texel;          // The layer is negative where there is no texture.
