#include <particles>

struct Uniforms {
    resolution: vec2f,
    frame: i32,
    gravity: f32,
    wind: f32,
    drag: f32,
    jitter: f32,
    pull: f32,
    swirl: f32,
    centerX: f32,
    centerY: f32,
    edges: i32,
    bounce: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var xyzTex: texture_2d<f32>;
@group(0) @binding(2) var velTex: texture_2d<f32>;

const BOUNCE = 0;
const REPEAT = 1;

// The change of velocity that a force of 1 makes in a frame.
const FORCE = 0.001;

@fragment
fn main(@builtin(position) position: vec4f) -> Motion {
    let particle = vec2i(position.xy);
    let xyz = textureLoad(xyzTex, particle, 0);
    let vel = textureLoad(velTex, particle, 0);
    let inward = placeToPoint(vec2f(u.centerX, u.centerY), u.resolution) - particlePoint(xyz, u.resolution);
    let magnet = complexProduct(inward / (length(inward) + 0.1), vec2f(u.pull, -0.5 * u.swirl));
    let chance = particleChances(particle, u.frame);
    let force = vec2f(u.wind, -u.gravity) + magnet + 4.0 * u.jitter * chance.x * heading(TAU * chance.y);
    let velocity = (vel.xy * pictureExtent(u.resolution) + FORCE * force) * (1.0 - 0.12 * u.drag * (1.0 + vel.w));
    if u.edges == REPEAT {
        return movedAround(xyz, vel, velocity, 0.0, u.resolution);
    }
    let movement = velocity / pictureExtent(u.resolution);
    let place = xyz.xy + movement;
    let held = select(place, saturate(place), u.edges == BOUNCE);
    let rebound = select(movement, -u.bounce * (0.6 + 0.4 * vel.z) * movement, held != place);
    return Motion(vec4f(2.0 * held - place, xyz.zw), vec4f(rebound, vel.zw));
}
