#include <geometry>
#include <stage>

struct Uniforms {
    resolution: vec2f,
    time: f32,
    angle: f32,
    tilt: f32,
    distance: f32,
    zoom: f32,
    speed: f32,
    color: vec3f,
    metal: f32,
    gloss: f32,
    lightAngle: f32,
    rimColor: vec3f,
    groundColor: vec3f,
    groundOpacity: f32,
    overInput: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var facing: texture_2d<f32>;
@group(0) @binding(3) var paint: texture_2d<f32>;
@group(0) @binding(4) var linearSampler: sampler;

struct Seen {
    @location(0) color: vec4f,
    @location(1) geometry: vec4f,
}

@fragment
fn main(@builtin(position) position: vec4f) -> Seen {
    let point = pixelToPoint(position.xy, u.resolution);
    var behind = backdrop(point, u.groundColor, u.groundOpacity);
    if u.overInput != 0 {
        behind += (1.0 - behind.a) * textureLoad(inputTex, vec2i(position.xy), 0);
    }
    // Each of these is the mean of four records, of which the empty ones are zero.
    let uv = position.xy / u.resolution;
    let painted = textureSampleLevel(paint, linearSampler, uv, 0.0);
    if painted.a < 0.1 {
        return Seen(behind, NO_GEOMETRY);
    }
    let faced = textureSampleLevel(facing, linearSampler, uv, 0.0) / painted.a;
    let camera = orbitCamera(u.angle + 360.0 * u.speed * u.time, u.tilt, u.distance, u.zoom);
    let normal = normalize(faced.xyz + 1e-6);
    let surface = Surface(u.color * straightColor(painted), u.metal, u.gloss, 1.0, 1.0);
    let color = shadeSurface(surface, normal * camera.axes, cameraRay(camera, point) * camera.axes, lampDirection(u.lightAngle), u.rimColor);
    return Seen(mix(behind, vec4f(color, 1.0), painted.a), geometryTexel(normal, faced.w));
}
