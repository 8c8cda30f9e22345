#include <color>
#include <noise>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    focus: f32,
    warp: f32,
    seed: i32,
    intensity: f32,
    dispersion: f32,
    color: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

// The light of one net, whose lines lie where the two nearest of some drifting points are equally far.
fn net(place: vec2f, seed: i32, clock: vec2f, width: f32) -> vec3f {
    let cell = floor(place);
    var nearest = vec3f(9.0); // the three least squared distances
    for (var i = 0; i < 9; i++) {
        let site = cell + vec2f(vec2i(i % 3, i / 3) - 1);
        let offset = site + 0.5 + 0.3 * orbit(site, seed, clock) - place;
        let squared = dot(offset, offset);
        nearest = min(nearest, max(vec3f(0.0, nearest.xy), vec3f(squared)));
    }
    // The soft minimum of the gaps to the next two rounds the meshes, and pools light in the knots.
    let gaps = nearest.yz - nearest.x + 1e-4;
    let gap = gaps.x * gaps.y / (gaps.x + gaps.y);
    let widths = width * (1.0 + u.dispersion * vec3f(0.7, 0.0, -0.5));
    return (0.25 + 1.6 * nearest.x) * widths / (widths + gap + 4.0 * gap * gap);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let clock = heading(TAU * u.speed * u.time);
    let point = pixelToPoint(position.xy, u.resolution) * u.scale;
    let bend = 0.22 * u.warp * simplexNoise(0.9 * point + 0.3, u.seed + 4000, clock);
    let width = mix(0.12, 0.008, sqrt(u.focus));
    let sharp = net(point + bend, u.seed, clock, width);
    let soft = net(complexProduct(point - bend.yx, vec2f(1.2, 0.9)), -1 - u.seed, clock.yx, 2.0 * width);
    let rgb = u.color * (1.0 - exp(-u.intensity * (1.0 + 1.5 * u.focus) * (sharp + 0.22 * soft)));
    return overGround(vec4f(rgb, maxChannel(rgb)), u.groundColor, u.groundOpacity);
}
