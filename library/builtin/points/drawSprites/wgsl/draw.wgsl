#include <particles>

struct Uniforms {
    resolution: vec2f,
    shape: i32,
    size: f32,
    variety: f32,
    stretch: f32,
    opacity: f32,
    shine: f32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(1) var xyzTex: texture_2d<f32>;
@group(0) @binding(2) var velTex: texture_2d<f32>;
@group(0) @binding(3) var rgbaTex: texture_2d<f32>;
@group(0) @binding(4) var tex: texture_2d<f32>;
@group(0) @binding(5) var linearSampler: sampler;

struct Sprite {
    @builtin(position) clip: vec4f,
    // From -1 to 1 across the sprite, with y along its path.
    @location(0) within: vec2f,
    @location(1) color: vec4f,
    // The width of a crisp edge, in the units of `within`.
    @location(2) edge: f32,
}

const DISC = 1;
const RING = 2;
const STAR = 3;
const PICTURE = 4;

const CORNERS = array(vec2f(-1.0, -1.0), vec2f(1.0, -1.0), vec2f(-1.0, 1.0), vec2f(1.0, -1.0), vec2f(1.0, 1.0), vec2f(-1.0, 1.0));

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Sprite {
    let particle = particleTexel(xyzTex, vertex / 6u);
    let xyz = textureLoad(xyzTex, particle, 0);
    let rgba = textureLoad(rgbaTex, particle, 0);
    let velocity = textureLoad(velTex, particle, 0).xy * pictureExtent(u.resolution);
    let speed = length(velocity);
    let along = select(vec2f(0.0, 1.0), velocity / max(speed, 1e-9), speed > 1e-7);

    // A sprite too small for the pixels is drawn larger and fainter, so that it does not flicker.
    let wanted = 0.01 * u.size * exp2(-3.0 * u.variety * sqrt(particleChances(particle, 0).x));
    let radius = max(wanted, crispEdge(u.resolution));
    let within = CORNERS[vertex % 6u];
    let offset = within.x * radius * vec2f(along.y, -along.x) + within.y * (radius + 8.0 * u.stretch * min(speed, 0.05)) * along;
    let alive = xyz.w > 0.5 && f32(vertex / 6u) < particleCount(xyzTex);
    let color = vec4f(rgba.rgb, 1.0) * rgba.a * u.opacity * (wanted * wanted) / (radius * radius);
    return Sprite(particleClip(xyz.xy + offset / pictureExtent(u.resolution), alive), within, color, crispEdge(u.resolution) / radius);
}

fn pattern(within: vec2f, edge: f32) -> vec4f {
    let away = length(within);
    let rim = saturate(1.0 - away);
    switch u.shape {
        case DISC: { return vec4f(inside(away - 1.0 + 0.5 * edge, edge)); }
        case RING: { return vec4f(inside(abs(away - 0.88 + 0.5 * edge) - 0.12, edge)); }
        case STAR: { return vec4f(saturate(2.0 * rim * rim / (1.0 + 60.0 * abs(within.x * within.y)))); }
        case PICTURE: {
            let size = vec2f(textureDimensions(tex));
            return textureSampleLevel(tex, linearSampler, pointToUV(0.5 * within, size), 0.0);
        }
        default: { return vec4f(vec3f(rim * rim * (1.0 + 3.0 * rim * rim)), rim * rim); }
    }
}

@fragment
fn main(sprite: Sprite) -> @location(0) vec4f {
    return sprite.color * pattern(sprite.within, sprite.edge) * vec4f(1.0, 1.0, 1.0, 1.0 - u.shine);
}
