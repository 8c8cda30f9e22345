#include <distance>
#include <picture>
#include <volume>

struct Uniforms {
    time: f32,
    volumeSize: f32,
    shape: i32,
    size: f32,
    thickness: f32,
    cells: f32,
    speed: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;

const BOX = 1;
const OCTAHEDRON = 2;
const RING = 3;
const LINKS = 4;
const GYROID = 5;
const BLOBS = 6;

// A plump octahedron is the points near one that is smaller. The length rounds its edges off.
fn octahedron(point: vec3f, rounding: f32) -> f32 {
    let soft = sqrt(point * point + rounding * rounding);
    return 0.57735 * (dot(soft, vec3f(1.0)) - 1.0 - 2.0 * rounding);
}

fn links(point: vec3f, tube: f32) -> f32 {
    let radius = 1.0 - tube;
    let rings = sdUnion(sdTorus(point, radius, tube), sdTorus(point.yzx, radius, tube), 0.15);
    return sdUnion(rings, sdTorus(point.zxy, radius, tube), 0.15);
}

fn gyroid(point: vec3f, phase: f32) -> f32 {
    let frequency = 0.5 * TAU * u.cells;
    let place = frequency * point + vec3f(0.0, phase, 0.0);
    let wave = dot(sin(place), cos(place.yzx));
    let wall = (sqrt(wave * wave + 0.02) - 0.22 - 0.8 * u.thickness) / (1.4 * frequency);
    return sdIntersection(wall, sdSphere(point, 1.0), 0.15);
}

fn blobs(point: vec3f, phase: f32) -> f32 {
    let radius = 0.14 + 0.3 * u.thickness;
    var nearest = 4.0;
    for (var i = 0.0; i < 9.0; i += 1.0) {
        let laps = 1.0 + floor(2.0 * fract(i * vec3f(0.31, 0.57, 0.83)));
        let center = (0.95 - radius) * 0.8 * sin(laps * phase + i * vec3f(2.4, 4.1, 0.9));
        nearest = sdUnion(nearest, sdSphere(point - center, radius * (0.75 + 0.06 * i)), 0.35);
    }
    return nearest;
}

fn solid(point: vec3f, phase: f32) -> f32 {
    let tumbled = vec3f(point.x, rotate(point.yz, phase));
    switch u.shape {
        case BOX: { return sdCuboid(tumbled, vec3f(0.68 - 0.3 * u.thickness)) - 0.3 * u.thickness; }
        case OCTAHEDRON: { return octahedron(tumbled, 0.15 * u.thickness); }
        case RING: { return sdTorus(tumbled.xzy, 0.9 - 0.4 * u.thickness, 0.1 + 0.4 * u.thickness); }
        case LINKS: { return links(tumbled, 0.05 + 0.25 * u.thickness); }
        case GYROID: { return gyroid(point, phase); }
        case BLOBS: { return blobs(point, phase); }
        default: { return sdSphere(point, 1.0); }
    }
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = atlasToPoint(position.xy, u.volumeSize);
    return plainVoxel(distanceToDensity(u.size * solid(point / u.size, TAU * u.speed * u.time)));
}
