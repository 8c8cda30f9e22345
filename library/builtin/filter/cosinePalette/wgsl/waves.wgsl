// Tabulates the colour for each lightness.
#include <picture>
#include <strip>

struct Uniforms {
    level: vec3f,
    spread: f32,
    swing: vec3f,
    shift: f32,
    frequency: vec3f,
    speed: f32,
    phase: vec3f,
    time: f32,
    preset: i32,
    mirror: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

struct Waves {
    level: vec3f,
    swing: vec3f,
    frequency: vec3f,
    phase: vec3f,
}

// The cases follow the choices of the preset parameter.
fn chosenWaves() -> Waves {
    switch u.preset {
        case 0: { return Waves(vec3f(0.53, 0.46, 0.41), vec3f(0.47, 0.42, 0.13), vec3f(0.5, 0.5, 1.5), vec3f(0.57, 0.42, 0.5)); }
        case 1: { return Waves(vec3f(0.54, 0.47, 0.4), vec3f(0.52, 0.46, 0.38), vec3f(0.5, 0.5, 0.5), vec3f(0.56, 0.43, 0.36)); }
        case 2: { return Waves(vec3f(0.45, 0.52, 0.54), vec3f(0.45, 0.46, 0.38), vec3f(0.5, 0.5, 0.5), vec3f(0.37, 0.51, 0.56)); }
        case 3: { return Waves(vec3f(0.38, 0.5, 0.45), vec3f(0.38, 0.48, 0.2), vec3f(0.5, 0.5, 0.5), vec3f(0.32, 0.5, 0.6)); }
        case 4: { return Waves(vec3f(0.55, 0.47, 0.58), vec3f(0.46, 0.42, 0.38), vec3f(0.5, 0.5, 0.5), vec3f(0.53, 0.39, 0.58)); }
        case 5: { return Waves(vec3f(0.78, 0.76, 0.86), vec3f(0.22, 0.17, 0.13), vec3f(1.0, 1.0, 1.0), vec3f(0.3, 0.02, 0.85)); }
        case 6: { return Waves(vec3f(0.6, 0.53, 0.56), vec3f(0.4, 0.38, 0.4), vec3f(1.0, 1.0, 1.0), vec3f(0.08, 0.5, 0.8)); }
        default: { return Waves(u.level, u.swing, u.frequency, u.phase); }
    }
}

// A zigzag between 0 and 1 with rounded turns, since sharp ones would show as lines.
fn bounce(t: f32) -> f32 {
    return 0.5 - 0.5 * asin(0.97 * cos(0.5 * TAU * t)) / asin(0.97);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let waves = chosenWaves();
    let t = stripValue(position.xy) * u.spread + u.shift;
    let laps = u.speed * u.time;
    // A lap moves t by 2. Without the mirror that is rounded up to whole cycles of each wave, so
    // that the loop still closes.
    let onward = waves.frequency * t + ceil(2.0 * waves.frequency) * laps;
    let cycles = waves.phase + select(onward, waves.frequency * bounce(t + 2.0 * laps), u.mirror != 0);
    return vec4f(saturate(waves.level + waves.swing * cos(TAU * cycles)), 1.0);
}
