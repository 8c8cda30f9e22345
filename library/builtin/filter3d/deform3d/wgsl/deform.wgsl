// Every mode warps space, and ignores the normals. So vertices that share a point stay together, and a mesh with sharp
// edges does not tear. The new normals come from the slopes of the warp.
#include <color>
#include <objects>
#include <picture>
#include <solidnoise>

struct Uniforms { amount: f32, axis: i32, angle: f32, scale: f32, seed: i32, speed: f32, time: f32 }

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var object_positions: texture_2d<f32>;
@group(0) @binding(2) var object_normals: texture_2d<f32>;
@group(0) @binding(3) var object_restPositions: texture_2d<f32>;
@group(0) @binding(4) var map: texture_2d<f32>;
@group(0) @binding(5) var mapSampler: sampler;

const TWIST = 0;
const BEND = 1;
const TAPER = 2;
const WAVE = 3;
const NOISE = 4;
const SPHERIFY = 5;
const RELIEF = 6;

// Axes whose third is the chosen one. Bends and waves go towards the first.
fn frame() -> mat3x3f {
    let axes = axesAround(vec3f(vec3i(clamp(u.axis, 0, 2)) == vec3i(0, 1, 2)));
    let turns = MODE == BEND || MODE == WAVE || MODE == RELIEF;
    return axes * eulerAxes(vec3f(0.0, 0.0, select(0.0, radians(u.angle), turns)));
}

// Bends the z axis into an arc of the same length. It is written without the radius, which is infinite at 0.
fn bent(point: vec3f, curvature: f32) -> vec3f {
    let half = 0.5 * curvature * point.z;
    let chord = point.z * select(sin(half) / half, 1.0, abs(half) < 0.01);
    let at = chord * heading(half).yx + rotate(vec2f(point.x, 0.0), -2.0 * half);
    return vec3f(at.x, point.y, at.y);
}

// A warp along the z axis.
fn alongAxis(point: vec3f) -> vec3f {
    switch MODE {
        case TWIST: { return vec3f(rotate(point.xy, 0.5 * TAU * u.amount * point.z), point.z); }
        case BEND: { return bent(point, 0.5 * TAU * u.amount); }
        case TAPER: { return vec3f(point.xy * max(1.0 - u.amount * point.z, 1e-3), point.z); }
        case WAVE: {
            let swing = sin(TAU * (u.scale * point.z - fract(u.speed * u.time)));
            return point + vec3f(0.25 * u.amount * swing, 0.0, 0.0);
        }
        default: {
            let height = luma(textureSampleLevel(map, mapSampler, 0.5 + 0.5 * point.xy, 0.0).rgb);
            return point + vec3f(0.0, 0.0, u.amount * height);
        }
    }
}

fn warped(point: vec3f) -> vec3f {
    switch MODE {
        case NOISE: {
            return point + 0.3 * u.amount * solidNoise(u.scale * point, u.seed, heading(TAU * u.speed * u.time)).xyz;
        }
        case SPHERIFY: { return mix(point, direction(point), min(u.amount, 0.999)); }
        default: { return frame() * alongAxis(point * frame()); }
    }
}

@fragment
fn deform(@builtin(position) position: vec4f) -> MeshVertex {
    let vertex = listIndex(position.xy);
    let point = listItem(object_positions, vertex);
    let normal = listItem(object_normals, vertex);
    // A map is measured over more than a pixel, so that its steps do not show.
    let reach = select(2e-3, max(2.0 / f32(textureDimensions(map).y), 0.01), MODE == RELIEF);
    let steps = axesAround(direction(normal.xyz)) * reach;
    let across = warped(point.xyz + steps[0]) - warped(point.xyz - steps[0]);
    let up = warped(point.xyz + steps[1]) - warped(point.xyz - steps[1]);
    return meshVertex(warped(point.xyz), cross(across, up), vec2f(point.w, normal.w));
}

// Hands on the positions from before the first deformation.
@fragment
fn keepRest(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if hasList(object_restPositions) {
        return listItem(object_restPositions, listIndex(position.xy));
    }
    return listItem(object_positions, listIndex(position.xy));
}
