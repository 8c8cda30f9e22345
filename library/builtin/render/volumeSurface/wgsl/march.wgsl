#include <geometry>
#include <march>
#include <stage>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    angle: f32,
    tilt: f32,
    distance: f32,
    zoom: f32,
    speed: f32,
    threshold: f32,
    color: vec3f,
    metal: f32,
    gloss: f32,
    lightAngle: f32,
    rimColor: vec3f,
    shadows: f32,
    groundColor: vec3f,
    groundOpacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var volume: texture_2d<f32>;
@group(0) @binding(2) var map: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

struct Seen {
    @location(0) color: vec4f,
    @location(1) geometry: vec4f,
}

const MOST_STEPS = 200;

// Positive inside the solid. The cube's faces close a solid that reaches them.
fn excess(point: vec3f) -> f32 {
    let wall = DENSITY_SLOPE * (0.99 - maxChannel(abs(point)));
    return min(sampleVolume(volume, linearSampler, point).r - u.threshold, wall);
}

// The distance along a ray to the solid, or FARTHEST.
fn march(eye: vec3f, ray: vec3f, voxel: f32) -> f32 {
    let span = cubeSpan(eye, ray, 1.0);
    var outside = span.x;
    var away = span.x;
    var hit = false;
    for (var i = 0; i < MOST_STEPS && away < span.y; i++) {
        let point = eye + away * ray;
        let clear = leap(map, point, ray);
        if clear > 0.0 {
            away += clear;
            outside = away - 2e-3;
            continue;
        }
        let here = excess(point);
        if here > 0.0 {
            hit = true;
            break;
        }
        outside = away;
        // Steps shorten near the threshold, where a ray may graze the solid.
        away += voxel * clamp(-16.0 * here, 0.4, 1.5);
    }
    if !hit {
        return FARTHEST;
    }
    var ends = vec2f(outside, away);
    var values = vec2f(min(excess(eye + outside * ray), -1e-6), excess(eye + away * ray));
    for (var i = 0; i < 2; i++) {
        let middle = mix(ends.x, ends.y, values.x / (values.x - values.y));
        let value = excess(eye + middle * ray);
        let side = vec2<bool>((value < 0.0), value >= 0.0);
        ends = select(ends, vec2f(middle), side);
        values = select(values, vec2f(value), side);
    }
    return mix(ends.x, ends.y, values.x / (values.x - values.y));
}

// The outward normal, and in w the slope of the density. Differences over a voxel either way are continuous.
fn slopeAt(point: vec3f, voxel: f32) -> vec4f {
    var fall = vec3f(0.0);
    var axis = vec3f(1.0, 0.0, 0.0);
    for (var i = 0; i < 3; i++) {
        fall += axis * (excess(point - voxel * axis) - excess(point + voxel * axis));
        axis = axis.zxy;
    }
    return vec4f(normalize(fall + vec3f(0.0, 1e-6, 0.0)), max(length(fall) / (2.0 * voxel), 0.3));
}

// How much of a lamp gets past the solid, judged by how near the way to it comes.
fn daylight(start: vec3f, lamp: vec3f, slope: f32) -> f32 {
    var lit = 1.0;
    var away = 0.04;
    for (var i = 0; i < 8 && lit > 0.0; i++) {
        lit = min(lit, 0.6 - excess(start + away * lamp) / (slope * min(0.3 * away + 0.02, 0.12)));
        away = 1.42 * away + 0.02;
    }
    return smoothstep(0.0, 1.0, lit);
}

fn openness(point: vec3f, normal: vec3f, slope: f32) -> f32 {
    let room = -vec2f(excess(point + 0.08 * normal) / 0.08, excess(point + 0.22 * normal) / 0.22) / slope;
    return dot(saturate(0.25 + room), vec2f(0.5));
}

@fragment
fn main(@builtin(position) position: vec4f) -> Seen {
    let camera = orbitCamera(u.angle + 360.0 * u.speed * u.time, u.tilt, u.distance, u.zoom);
    let seen = pixelToPoint(position.xy, u.resolution);
    let ray = cameraRay(camera, seen);
    let voxel = 2.0 / volumeSide(volume);
    let away = march(camera.eye, ray, voxel);
    if away >= FARTHEST {
        return Seen(backdrop(seen, u.groundColor, u.groundOpacity), NO_GEOMETRY);
    }
    let point = camera.eye + away * ray;
    let slope = slopeAt(point, voxel);
    let normal = slope.xyz;
    let lamp = lampDirection(u.lightAngle);
    var surface = Surface(u.color * voxelColor(sampleVolume(volume, linearSampler, point)), u.metal, u.gloss, 1.0, 1.0);
    if u.shadows > 0.0 {
        surface.lit = mix(1.0, daylight(point + 0.03 * normal, camera.axes * lamp, slope.w), u.shadows);
        surface.open = mix(1.0, openness(point, normal, slope.w), u.shadows);
    }
    let color = shadeSurface(surface, normal * camera.axes, ray * camera.axes, lamp, u.rimColor);
    return Seen(vec4f(color, 1.0), geometryTexel(normal, away));
}
