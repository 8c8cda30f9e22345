#include <chance>
#include <noise>
#include <pattern>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    scale: f32,
    octaves: i32,
    roughness: f32,
    current: f32,
    angle: f32,
    seed: i32,
    density: f32,
    thickness: f32,
    breakup: f32,
    lowColor: vec3f,
    highColor: vec3f,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const RED_GREEN = 1;

// The stream function. The flow runs along its contours, as fast as it is steep.
fn potential(point: vec2f, clock: vec2f) -> f32 {
    var octave = firstOctave(u.scale, u.seed + 3000, clock);
    var sum = 0.0;
    for (var i = 0; i < u.octaves; i++) {
        sum += visibleWeight(octave, u.resolution) * octaveNoise(octave, point).x;
        octave = nextOctave(octave, i, 0.7 * u.roughness, clock);
    }
    return 0.3 * sum / u.scale + u.current * rotate(point, -radians(u.angle)).y;
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let clock = heading(TAU * u.speed * u.time);
    let point = pixelToPoint(position.xy, u.resolution);
    let here = potential(point, clock);
    if STYLE == RED_GREEN {
        let nudge = vec2f(0.002 / u.scale, 0.0);
        let flow = vec2f(potential(point + nudge.yx, clock) - here, here - potential(point + nudge, clock)) / nudge.x;
        return vec4f(saturate(0.5 + 0.2 * flow), 0.5, 1.0);
    }
    let lane = here * u.density;
    let window = pixelChange(lane);
    let thread = round(lane);
    // Each thread swells and thins by a noise of its own. Where many share a pixel, they take the mean.
    let distinct = saturate(2.0 - 2.0 * window);
    let swell = distinct * simplexNoise(2.0 * u.scale * point + 0.37 * thread, u.seed + i32(thread), clock).x;
    let duty = u.thickness * mix(1.0, saturate(0.55 + swell), u.breakup);
    let shade = 0.7 + 0.6 * distinct * (chances(vec2f(thread), u.seed).x - 0.5);
    return vec4f(mix(u.lowColor, u.highColor, shade * pulseMean(lane, duty, window)), 1.0);
}
