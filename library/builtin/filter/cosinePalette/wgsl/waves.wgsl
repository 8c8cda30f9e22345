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
        case 0: { return Waves(vec3f(0.52, 0.48, 0.38), vec3f(0.48, 0.44, 0.18), vec3f(0.6, 0.55, 1.3), vec3f(0.5, 0.42, 0.55)); }
        case 1: { return Waves(vec3f(0.52, 0.48, 0.46), vec3f(0.5, 0.47, 0.45), vec3f(0.64, 0.56, 0.52), vec3f(0.5, 0.42, 0.35)); }
        case 2: { return Waves(vec3f(0.47, 0.51, 0.5), vec3f(0.47, 0.46, 0.36), vec3f(0.6, 0.5, 0.56), vec3f(0.35, 0.51, 0.53)); }
        case 3: { return Waves(vec3f(0.36, 0.5, 0.4), vec3f(0.32, 0.47, 0.24), vec3f(0.9, 0.62, 1.2), vec3f(0.15, 0.45, 0.52)); }
        case 4: { return Waves(vec3f(0.52, 0.48, 0.55), vec3f(0.47, 0.44, 0.42), vec3f(0.56, 0.54, 0.62), vec3f(0.48, 0.39, 0.54)); }
        case 5: { return Waves(vec3f(0.78, 0.76, 0.86), vec3f(0.22, 0.17, 0.13), vec3f(1.0, 1.0, 1.0), vec3f(0.3, 0.02, 0.85)); }
        case 6: { return Waves(vec3f(0.56, 0.52, 0.56), vec3f(0.44, 0.42, 0.44), vec3f(1.0, 1.0, 1.0), vec3f(0.1, 0.44, 0.77)); }
        default: { return Waves(u.level, u.swing, u.frequency, u.phase); }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let waves = chosenWaves();
    let t = stripValue(position.xy) * u.spread + u.shift;
    // Time adds whole cycles to each wave, so the loop closes whatever their frequencies are.
    let cycles = waves.frequency * t + waves.phase + u.speed * u.time;
    return vec4f(saturate(waves.level + waves.swing * cos(TAU * cycles)), 1.0);
}
