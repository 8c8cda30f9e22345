#include <chance>
#include <color>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    travel: f32,
    density: f32,
    size: f32,
    layers: i32,
    spikes: f32,
    seed: i32,
    variety: f32,
    color: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    speed: f32,
    twinkle: f32,
    centerX: f32,
    centerY: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

// The light of the one star that a cell may hold. Lengths are in cells, and the light ends at the cell's walls.
fn starlight(place: vec2f, seed: i32, pixel: f32) -> vec3f {
    let spot = chances(place, seed);
    let kind = fract(spot.wzyx * 16.0 + spot.yxwz);
    let within = fract(place) - 0.5;
    let offset = abs(within - 0.6 * (spot.xy - 0.5));
    let magnitude = spot.w * spot.w * spot.w;
    let radius = u.size * (0.008 + 0.02 * magnitude);

    // Widening a star to the pixel keeps its total light.
    let width = radius * radius + 0.3 * pixel * pixel;
    let squared = dot(offset, offset);
    let fall = 1.0 / (1.0 + 0.5 * squared / width);
    let core = 1.6 * radius * radius / width * fall * fall;
    let fade = saturate(1.0 - sqrt(squared) / (0.5 - 0.6 * max(abs(spot.x - 0.5), abs(spot.y - 0.5))));
    let thin = 0.3 * radius + 0.7 * pixel;
    let spike = u.spikes * magnitude * radius / thin * 0.6 * fade * fade * saturate(1.0 - min(offset.x, offset.y) / (1.5 * thin));

    let flicker = 1.0 - u.twinkle * smoothstep(0.0, 1.0, zigzag(2.0 * (kind.x + u.time * floor(3.0 + 6.0 * kind.y))));
    let tint = 1.0 + u.variety * (kind.z - 0.55) * vec3f(-1.1, -0.2, 1.4);
    return select(0.0, (core + 0.12 * magnitude * fall) * saturate(4.0 * fade) + spike, spot.z < u.density) * flicker * tint;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution) - placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    var light = vec3f(0.0);
    for (var i = 0; i < u.layers; i++) {
        let nearness = fract((f32(i) + 0.5) / f32(u.layers) + u.speed * u.travel);
        let cells = 26.0 * exp2(-3.3 * nearness);
        let presence = smoothstep(0.0, 0.2, nearness) * (1.0 - smoothstep(0.85, 1.0, nearness));
        light += presence * starlight(point * cells + 0.37 * f32(i), 16 * u.seed + i, cells / shorterSide(u.resolution));
    }
    let rgb = u.color * (1.0 - exp(-3.0 * light));
    return overGround(vec4f(rgb, maxChannel(rgb)), u.groundColor, u.groundOpacity);
}
