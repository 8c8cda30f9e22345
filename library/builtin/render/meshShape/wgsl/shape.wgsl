// The surface on a grid, with a border of one texel from which the normals at its edges come.
#include <picture>

struct Uniforms {
    time: f32,
    shape: i32,
    loops: f32,
    twists: f32,
    thickness: f32,
    detail: f32,
    ripple: f32,
    waves: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const RING = 1;
const RIBBON = 2;
const SPHERE = 3;
const BOX = 4;
const SHELL = 5;

// A point of a tube about a ring in the xy plane. The section's x is outward.
fn aboutRing(angle: f32, radius: f32, section: vec2f) -> vec3f {
    return vec3f((radius + section.x) * heading(angle), -section.y);
}

fn knotPath(angle: f32) -> vec3f {
    return aboutRing(u.loops * angle, 0.58, 0.27 * heading(u.twists * angle));
}

fn knot(angle: f32, section: vec2f) -> vec3f {
    let center = knotPath(angle);
    let along = normalize(knotPath(angle + 0.01) - knotPath(angle - 0.01));
    let outward = normalize(center - aboutRing(u.loops * angle, 0.58, vec2f(0.0)));
    return center + section.x * outward + section.y * cross(along, outward);
}

// A point of the unit sphere. It stops just short of the poles, where there would be no normal.
fn globe(angles: vec2f) -> vec3f {
    let up = heading(0.002 + 0.4993 * angles.y);
    return vec3f(up.y * cos(angles.x), -up.x, up.y * sin(angles.x));
}

fn box(direction: vec3f) -> vec3f {
    let power = mix(24.0, 3.0, sqrt(u.thickness));
    return 0.62 * direction / pow(dot(pow(abs(direction) + 1e-6, vec3f(power)), vec3f(1.0)), 1.0 / power);
}

// A tube that grows as it coils, and is closed at its mouth.
fn shell(along: f32, section: vec2f) -> vec3f {
    let growth = exp(2.6 * (along - 1.0));
    let mouth = sqrt(clamp(40.0 * (1.0 - along), 1e-4, 1.0) * clamp(40.0 * along, 1e-4, 1.0));
    let coil = aboutRing(TAU * u.twists * along, 0.45 * growth, growth * mouth * section);
    return vec3f(coil.x, coil.z + 0.95 - 1.35 * growth, -coil.y);
}

fn surface(uv: vec2f) -> vec3f {
    let angles = TAU * uv;
    let wave = u.ripple * sin(u.waves * angles.x - TAU * u.speed * u.time);
    let section = heading(angles.y) * (1.0 + 0.45 * wave);
    let swell = 1.0 + 0.25 * wave * sin(0.25 * u.waves * angles.y) * sin(0.5 * angles.y);
    switch u.shape {
        case RING: { return aboutRing(angles.x, 0.85 - 0.3 * u.thickness, 0.45 * u.thickness * section); }
        case RIBBON: { return aboutRing(angles.x, 0.68, rotate(section * vec2f(0.28, 0.14 * u.thickness), 0.5 * u.twists * angles.x)); }
        case SPHERE: { return 0.88 * swell * globe(angles); }
        case BOX: { return swell * box(globe(angles)); }
        case SHELL: { return shell(uv.x, (0.2 + 0.4 * u.thickness) * section); }
        default: { return knot(angles.x, 0.28 * u.thickness * section); }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return vec4f(surface((floor(position.xy) - 1.0) / (u.detail * vec2f(3.0, 1.0))), 1.0);
}
