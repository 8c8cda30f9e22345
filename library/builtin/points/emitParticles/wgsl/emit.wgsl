#include <color>
#include <particles>

struct Uniforms {
    resolution: vec2f,
    shape: i32,
    size: f32,
    centerX: f32,
    centerY: f32,
    lifetime: f32,
    launch: f32,
    angle: f32,
    spread: f32,
    colorBy: i32,
    startColor: vec3f,
    endColor: vec3f,
    seed: i32,
    resetState: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var lives: texture_2d<f32>;
@group(0) @binding(2) var xyzTex: texture_2d<f32>;
@group(0) @binding(3) var velTex: texture_2d<f32>;
@group(0) @binding(4) var rgbaTex: texture_2d<f32>;
@group(0) @binding(5) var inputTex: texture_2d<f32>;

struct Particle {
    @location(0) xyz: vec4f,
    @location(1) vel: vec4f,
    @location(2) rgba: vec4f,
}

const DISC = 1;
const RING = 2;
const LINE = 3;
const LIGHT = 4;

const PLACE = 0;
const AGE = 2;
const PICTURE = 3;
const PACE = 4;

// A life is its age from 0 to 1, how many came before it, and 1 in the frame in which it begins.
// First lives begin part of the way through, so that particles do not all end together.
@fragment
fn grow(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let particle = vec2i(position.xy);
    let life = textureLoad(lives, particle, 0);
    let chance = particleChances(particle, -u.seed - 1);
    if u.resetState != 0 || life.y == 0.0 {
        return vec4f(chance.x, 1.0, 1.0, 0.0);
    }
    let age = life.x + select(0.0, 1.0 / (max(u.lifetime, 1.0) * (0.7 + 0.6 * chance.y)), u.lifetime > 0.0);
    let ended = age >= 1.0 || textureLoad(xyzTex, particle, 0).w < 0.5;
    return select(vec4f(age, life.y, 0.0, 0.0), vec4f(fract(age) * step(1.0, age), life.y % 65536.0 + 1.0, 1.0, 0.0), ended);
}

fn pixelAt(uv: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(inputTex));
    return textureLoad(inputTex, vec2i(clamp(uv * size, vec2f(0.0), size - 1.0)), 0);
}

// A place chosen with a chance that follows the light there. z is 0 if none of the tries found any.
fn litPlace(particle: vec2i, seed: i32) -> vec3f {
    for (var i = 0; i < 24; i++) {
        let chance = particleChances(particle + vec2i(0, 4096 * (i + 1)), seed);
        let light = luma(pixelAt(chance.xy).rgb);
        if light * light > chance.z {
            return vec3f(chance.xy, 1.0);
        }
    }
    return vec3f(0.0);
}

// Where a particle is born, and in z how far along the shape that is.
fn birthplace(chance: vec4f) -> vec3f {
    var offset: vec2f;
    var along = chance.x;
    switch u.shape {
        case DISC: { offset = sqrt(chance.x) * heading(TAU * chance.y); }
        case RING: {
            offset = (1.0 + 0.04 * (chance.y - 0.5)) * heading(TAU * chance.x);
            along = zigzag(2.0 * chance.x);
        }
        case LINE: { offset = vec2f(2.0, 0.02) * (chance.xy - 0.5); }
        default: { return vec3f(chance.xy, smoothstep(0.15, 0.85, chance.x)); }
    }
    let center = placeToPoint(vec2f(u.centerX, u.centerY), u.resolution);
    return vec3f(pointToUV(center + 0.5 * u.size * offset, u.resolution), along);
}

fn newborn(particle: vec2i, seed: i32) -> Particle {
    let chance = particleChances(particle, seed);
    let traits = particleChances(particle + vec2i(4096, 0), seed);
    let place = birthplace(chance);
    var xyz = vec4f(place.xy, 0.0, 1.0);
    if u.shape == LIGHT {
        let found = litPlace(particle, seed);
        xyz = vec4f(found.xy, 0.0, found.z);
    }
    let direction = heading(radians(u.angle) + TAU * u.spread * (chance.z - 0.5));
    let velocity = 0.01 * u.launch * (0.4 + 0.6 * sqrt(chance.w)) * direction;
    let along = select(traits.z, select(place.z, xyz.x, u.shape == LIGHT), u.colorBy == PLACE);
    let color = select(mix(u.startColor, u.endColor, along), straightColor(pixelAt(xyz.xy)), u.colorBy == PICTURE);
    return Particle(xyz, vec4f(velocity / pictureExtent(u.resolution), traits.x, traits.y - 0.5), vec4f(color, 1.0));
}

@fragment
fn bear(@builtin(position) position: vec4f) -> Particle {
    let particle = vec2i(position.xy);
    let life = textureLoad(lives, particle, 0);
    var next = Particle(textureLoad(xyzTex, particle, 0), textureLoad(velTex, particle, 0), textureLoad(rgbaTex, particle, 0));
    if life.z > 0.0 {
        next = newborn(particle, u.seed + 1000 * i32(life.y));
    }
    let fade = saturate(12.0 * life.x + 0.1) * saturate(4.0 * (1.0 - life.x));
    let pace = smoothstep(0.0, 0.016, length(next.vel.xy * pictureExtent(u.resolution)));
    let changing = mix(u.startColor, u.endColor, select(life.x, pace, u.colorBy == PACE));
    let color = select(next.rgba.rgb, changing, u.colorBy == AGE || u.colorBy == PACE);
    next.rgba = vec4f(color, select(1.0, fade, u.lifetime > 0.0));
    return next;
}
