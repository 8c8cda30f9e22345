#include <color>
#include <particles>

struct Uniforms {
    resolution: vec2f,
    frame: i32,
    sight: f32,
    fan: f32,
    turn: f32,
    pace: f32,
    decay: f32,
    appetite: f32,
    resetState: i32,
    fading: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var xyzTex: texture_2d<f32>;
@group(0) @binding(2) var velTex: texture_2d<f32>;
@group(0) @binding(3) var scent: texture_2d<f32>;
@group(0) @binding(4) var inputTex: texture_2d<f32>;
@group(0) @binding(5) var linearSampler: sampler;

// Beyond this much scent, more repels, which keeps the network from collapsing into a few thick ropes.
const CROWDED = 9.0;

fn scentAt(cell: vec2i) -> f32 {
    let size = vec2i(textureDimensions(scent));
    return textureLoad(scent, (cell + size) % size, 0).r;
}

@fragment
fn spread(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let cell = vec2i(position.xy);
    let around = scentAt(cell + vec2i(1, 0)) + scentAt(cell - vec2i(1, 0)) + scentAt(cell + vec2i(0, 1)) + scentAt(cell - vec2i(0, 1));
    let faded = min((1.0 - u.decay) * (0.4 * scentAt(cell) + 0.15 * around), 1e3);
    return vec4f(select(select(scentAt(cell), faded, u.fading != 0), 0.0, u.resetState != 0));
}

fn smell(place: vec2f, direction: vec2f) -> f32 {
    let uv = fract(place + 0.01 * u.sight * direction / pictureExtent(u.resolution));
    let strength = textureSampleLevel(scent, linearSampler, uv, 0.0).r / CROWDED;
    var appeal = strength / (1.0 + strength * strength);
    if u.appetite != 0.0 {
        appeal += 2.0 * u.appetite * luma(textureSampleLevel(inputTex, linearSampler, uv, 0.0).rgb);
    }
    return appeal;
}

@fragment
fn steer(@builtin(position) position: vec4f) -> Motion {
    let particle = vec2i(position.xy);
    let xyz = textureLoad(xyzTex, particle, 0);
    let vel = textureLoad(velTex, particle, 0);
    let moving = vel.xy * pictureExtent(u.resolution);
    let ahead = select(heading(TAU * vel.z), moving / max(length(moving), 1e-9), length(moving) > 1e-7);
    let left = smell(xyz.xy, rotate(ahead, radians(u.fan)));
    let right = smell(xyz.xy, rotate(ahead, -radians(u.fan)));
    let side = select(sign(left - right), 0.0, smell(xyz.xy, ahead) > max(left, right));
    let wobble = 0.4 * (particleChances(particle, u.frame).x - 0.5);
    let velocity = 0.01 * u.pace * (1.0 + 0.5 * vel.w) * rotate(ahead, radians(u.turn) * (side + wobble));
    return movedAround(xyz, vel, velocity, 0.0, u.resolution);
}
