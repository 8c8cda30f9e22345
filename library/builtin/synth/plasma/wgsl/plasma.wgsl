#include <chance>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    warp: f32,
    spread: f32,
    seed: i32,
    darkColor: vec3f,
    risingColor: vec3f,
    lightColor: vec3f,
    fallingColor: vec3f,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const WAVES = 5;

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let phase = TAU * u.speed * u.time;
    var point = pixelToPoint(position.xy, u.resolution) * u.scale * 3.5;
    let luck = TAU * chances(vec2f(0.0), u.seed);
    var way = heading(luck.x);
    var sum = 0.0;
    for (var i = 0; i < WAVES; i++) {
        let wave = sin(dot(point, way) + luck.y + f32(i) * luck.z + select(phase, -phase, (i & 1) == 1));
        sum += wave;
        point += 0.7 * u.warp * wave * vec2f(-way.y, way.x) / dot(way, way);
        // The golden angle keeps any two waves from lining up.
        way = complexProduct(way, 1.12 * vec2f(-0.7374, 0.6755));
    }
    return vec4f(colorRound(0.17 * u.spread * sum + u.speed * u.time, u.darkColor, u.risingColor, u.lightColor, u.fallingColor), 1.0);
}
