// Each part is linear light, and is a function of the offset from the lamp in units of the glow's size.
#include <chance>
#include <color>
#include <distance>
#include <picture>

struct Uniforms {
    resolution: vec2f,
    centerX: f32,
    centerY: f32,
    intensity: f32,
    size: f32,
    color: vec3f,
    occlusion: f32,
    rays: f32,
    streak: f32,
    ring: f32,
    ghosts: f32,
    blades: f32,
    angle: f32,
    seed: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var inputTex: texture_2d<f32>;
@group(0) @binding(2) var lamp: texture_2d<f32>;
@group(0) @binding(3) var linearSampler: sampler;

const GHOSTS = 12;
const LAMP_TAPS = 48;
const LAMP_RADIUS = 0.015;

fn lampPoint() -> vec2f {
    return placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
}

// The share of the lamp that shows in the input. The taps fill a disc as the seeds of a sunflower do.
@fragment
fn measure() -> @location(0) vec4f {
    var sum = 0.0;
    for (var i = 0; i < LAMP_TAPS; i++) {
        let offset = LAMP_RADIUS * sqrt((f32(i) + 0.5) / f32(LAMP_TAPS)) * heading(2.3999632 * f32(i));
        let pixel = textureSampleLevel(inputTex, linearSampler, pointToUV(lampPoint() + offset, u.resolution), 0.0);
        sum += smoothstep(0.3, 0.9, luma(pixel.rgb));
    }
    return vec4f(sum / f32(LAMP_TAPS));
}

fn bell(x: f32) -> f32 {
    return exp(-x * x);
}

// A bell across a thin line. It widens and dims where it would be narrower than a pixel.
fn thinLine(across: f32, width: f32, pixel: f32) -> f32 {
    let drawn = length(vec2f(width, 0.6 * pixel));
    return bell(across / drawn) * width / drawn;
}

fn glowAt(away: f32) -> f32 {
    return 0.016 / pow(away * away + 0.012, 1.5) + 0.14 * exp(-1.5 * away);
}

// Each blade diffracts light both ways, so an odd number of blades gives twice as many spikes.
fn raysAt(offset: vec2f, pixel: f32) -> f32 {
    let away = length(offset);
    let turns = turnsOf(rotate(offset, -radians(u.angle))) + 0.75;
    let spikes = u.blades * (1.0 + u.blades % 2.0);
    let nearest = round(turns * spikes);
    let reach = 0.3 + 0.4 * chances(vec2f(nearest % spikes, 1.0), u.seed).x;
    let across = away * TAU * (turns - nearest / spikes);
    let spike = thinLine(across, 0.008 + 0.012 * away, pixel) * exp(-away / reach) / (0.6 + 3.0 * away);

    // Dust and scratches give many faint rays between them.
    const FAINT_RAYS = 90.0;
    let index = floor(turns * FAINT_RAYS);
    let chance = chances(vec2f(index % FAINT_RAYS, 2.0), u.seed);
    let faint = pow(sin(0.5 * TAU * fract(turns * FAINT_RAYS)), 2.0) * chance.x * exp(-away / (0.2 + 0.35 * chance.y));
    return 1.2 * spike + 0.16 * faint * smoothstep(0.0, 40.0 * pixel, away);
}

fn streakAt(offset: vec2f, pixel: f32) -> vec3f {
    let line = thinLine(offset.y, 0.02, pixel) + 0.15 * bell(offset.y / 0.12);
    return vec3f(0.15, 0.5, 2.4) * line * exp(-0.55 * abs(offset.x));
}

// The ring is brightest on the side that faces the middle of the frame.
fn ringAt(offset: vec2f) -> vec3f {
    let away = length(offset);
    let facing = saturate(0.55 - 0.9 * dot(offset, lampPoint()) / max(away, 1e-4));
    let across = (away - vec3f(1.66, 1.58, 1.5)) / 0.08;
    return facing * vec3f(0.05, 0.05, 0.1) * exp(-across * across);
}

// A ghost is a picture of the iris, with a bright rim and a fringe of colour. A large one is faint and soft.
fn ghostAt(point: vec2f, index: i32) -> vec3f {
    let chance = chances(vec2f(f32(index), 3.0), u.seed);
    let along = mix(0.65, -1.7, (f32(index) + chance.x) / f32(GHOSTS));
    let radius = (0.012 + 0.15 * pow(chance.y, 2.5)) * sqrt(u.size / 20.0);
    let offset = rotate(point - along * lampPoint(), -radians(u.angle)) * select(1.0, -1.0, along < 0.0);
    let depth = -mix(sdPolygon(offset, u.blades, radius), length(offset) - radius, 0.3) / radius;
    let edge = max(0.04 + 0.3 * chance.w * chance.w, crispEdge(u.resolution) / radius);
    let shape = smoothstep(vec3f(-edge), vec3f(edge), depth + vec3f(0.025, 0.0, -0.025));
    let coating = 0.55 + 0.45 * cos(TAU * (0.75 * chance.z - vec3f(0.0, 0.33, 0.6)));
    return shape * coating * (0.55 + 0.6 * exp(-5.0 * max(depth, 0.0))) * 0.0022 / (radius + 0.015);
}

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let point = pixelToPoint(position.xy, u.resolution);
    let size = 0.01 * u.size;
    let offset = (point - lampPoint()) / size;
    let pixel = 1.0 / (size * shorterSide(u.resolution));

    var ghosts = vec3f(0.0);
    for (var i = 0; i < GHOSTS; i++) {
        ghosts += ghostAt(point, i);
    }
    let inFrame = 1.0 - smoothstep(1.0, 1.5, max(abs(u.centerX), abs(u.centerY)));
    let parts = glowAt(length(offset)) + u.rays * raysAt(offset, pixel) + u.streak * streakAt(offset, pixel)
        + u.ring * ringAt(offset) + u.ghosts * inFrame * ghosts;
    let light = parts * srgbToLinear(u.color) * u.intensity * mix(1.0, textureLoad(lamp, vec2i(0), 0).r, u.occlusion);

    // The light is screened over the input, so it comes to white as film does, and leaves what is brighter alone.
    let shown = linearToSrgb(1.0 - exp(-light));
    let flare = vec4f(shown, maxChannel(shown));
    let below = textureLoad(inputTex, vec2i(position.xy), 0);
    return below + flare * saturate(1.0 - below);
}
