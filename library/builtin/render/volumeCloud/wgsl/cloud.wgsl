// Light is computed once for each voxel, so a ray only has to add it up. Smoke is soft, so the rays are cast at half
// the resolution.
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
    volumeSize: f32,
    threshold: f32,
    thickness: f32,
    glow: f32,
    color: vec3f,
    shadeColor: vec3f,
    lightAngle: f32,
    groundColor: vec3f,
    groundOpacity: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var volume: texture_2d<f32>;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

struct Seen {
    @location(0) color: vec4f,
    @location(1) geometry: vec4f,
}

// The side of the volume of shadows, as in the definition.
const SHADOW_SIZE = 32.0;
const MOST_STEPS = 160;

fn camera() -> Camera {
    return orbitCamera(u.angle + 360.0 * u.speed * u.time, u.tilt, u.distance, u.zoom);
}

// The share of light lost in a unit of distance. It fades out at the faces of the cube.
fn murk(density: f32, point: vec3f) -> f32 {
    return 200.0 * u.thickness * u.thickness * max(density - u.threshold, 0.0) * saturate(12.0 * (0.98 - maxChannel(abs(point))));
}

// How much smoke lies between each place and the lamp.
@fragment
fn shadow(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let start = atlasToPoint(position.xy, SHADOW_SIZE);
    let lamp = camera().axes * lampDirection(u.lightAngle);
    var depth = 0.0;
    var away = 0.03;
    for (var stride = 0.05; away < 1.6; stride *= 1.3) {
        let point = start + (away + 0.5 * stride) * lamp;
        depth += stride * murk(sampleVolume(volume, linearSampler, point).r, point);
        away += stride;
    }
    return vec4f(exp(-depth) * 0.75 + exp(-0.2 * depth) * 0.25);
}

// The light that each voxel gives, and its density.
@fragment
fn kindle(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let voxel = textureLoad(volume, vec2i(position.xy), 0);
    let lit = sampleVolume(source, linearSampler, atlasToPoint(position.xy, u.volumeSize)).r;
    let heat = saturate(2.5 * (voxel.r - u.threshold));
    let light = 2.2 * lit * lit * srgbToLinear(u.color) + srgbToLinear(u.shadeColor) + 14.0 * u.glow * heat;
    return vec4f(light * srgbToLinear(voxelColor(voxel)), voxel.r);
}

@fragment
fn march(@builtin(position) position: vec4f) -> Seen {
    let eye = camera().eye;
    let ray = cameraRay(camera(), pixelToPoint(position.xy * u.resolution / max(floor(0.5 * u.resolution), vec2f(1.0)), u.resolution));
    let span = cubeSpan(eye, ray, 1.0);
    let stride = 1.6 / clamp(u.volumeSize, 48.0, 64.0);
    var light = vec3f(0.0);
    var clear = 1.0;
    var middle = FARTHEST;
    // Every ray samples at whole strides from the eye, so that its leaps leave no seams.
    var away = stride * ceil(span.x / stride);
    for (var i = 0; i < MOST_STEPS && away < span.y && clear > 0.004; i++) {
        let point = eye + away * ray;
        let strides = ceil(leap(source, point, ray) / stride);
        if strides == 0.0 {
            let smoke = sampleVolume(volume, linearSampler, point);
            let lost = clear * (1.0 - exp(-stride * murk(smoke.a, point)));
            middle = select(middle, away + stride * (clear - 0.5) / max(lost, 1e-6), clear > 0.5 && clear - lost <= 0.5);
            light += lost * smoke.rgb;
            clear -= lost;
        }
        away += stride * max(strides, 1.0);
    }
    return Seen(vec4f(light, 1.0 - clear), select(NO_GEOMETRY, geometryTexel(-ray, middle), middle < FARTHEST));
}

@fragment
fn show(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let light = textureSampleLevel(source, linearSampler, position.xy / u.resolution, 0.0);
    let cloud = premultiply(developed(light.rgb / max(light.a, 1e-4)), light.a);
    return cloud + (1.0 - cloud.a) * backdrop(pixelToPoint(position.xy, u.resolution), u.groundColor, u.groundOpacity);
}
