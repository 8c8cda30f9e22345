// Particle streams: three textures with a texel for each particle.
//
//   xyz   its place, with the picture from 0 to 1 in x and y; w is 1 while it lives
//   vel   its movement in one frame, in xy; z, from 0 to 1, and w, from -0.5 to 0.5, are random traits
//   rgba  its straight colour, and its opacity
#include <hash>
#include <picture>

struct Motion {
    @location(0) xyz: vec4f,
    @location(1) vel: vec4f,
}

// Four numbers from 0 to just under 1 for a particle, fine enough to place it between pixels.
fn particleChances(particle: vec2i, seed: i32) -> vec4f {
    let bits = vec2u(hashCell(particle, 2 * seed), hashCell(particle, 2 * seed + 1));
    return vec4f(vec4i(vec4u(bits >> vec2u(16u), bits & vec2u(0xffffu)))) / 65536.0;
}

// The size of the picture in picture space. It turns a particle's movement into the same on both axes.
fn pictureExtent(resolution: vec2f) -> vec2f {
    return resolution / shorterSide(resolution);
}

// A particle's place in picture space.
fn particlePoint(xyz: vec4f, resolution: vec2f) -> vec2f {
    return (xyz.xy - 0.5) * pictureExtent(resolution);
}

// A particle after one frame at a velocity in picture space. One that gets `margin` beyond an edge comes
// back on the far side.
fn movedAround(xyz: vec4f, vel: vec4f, velocity: vec2f, margin: f32, resolution: vec2f) -> Motion {
    let movement = velocity / pictureExtent(resolution);
    let span = 1.0 + 2.0 * margin;
    return Motion(vec4f(span * fract((xyz.xy + movement + margin) / span) - margin, xyz.zw), vec4f(movement, vel.zw));
}

// The texel of the particle with that number. Past the last particle, it is outside the stream.
fn particleTexel(stream: texture_2d<f32>, number: u32) -> vec2i {
    let width = textureDimensions(stream).x;
    return vec2i(vec2u(number % width, number / width));
}

// The number of particles that a stream has room for.
fn particleCount(stream: texture_2d<f32>) -> f32 {
    return f32(textureDimensions(stream).x * textureDimensions(stream).y);
}

// The clip position that draws at texture coordinates, or one that draws nothing.
fn particleClip(uv: vec2f, alive: bool) -> vec4f {
    return select(vec4f(2.0, 2.0, 2.0, 1.0), vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0), alive);
}

// The share of a trail that is left after one frame, for a length from 0 to 1.
fn trailKept(trail: f32) -> f32 {
    return 1.0 - exp2(-6.0 * trail);
}

// Gathered light, which has no upper bound, screened over a pixel. Where it is very bright it turns white.
fn lightOver(light: vec3f, pixel: vec4f) -> vec4f {
    let shown = sqrt(1.0 - exp(-max(light + 0.02 * light.gbr + 0.02 * light.brg, vec3f(0.0))));
    let layer = vec4f(shown, max(shown.r, max(shown.g, shown.b)));
    return layer + pixel * (1.0 - layer);
}
