// What the camera sees of the opaque scene, and how a material is lit. shade.wgsl and layers.wgsl share it.
#include <tone>
#include "shadows.wgsl"
#include "surroundings.wgsl"

struct Lighting { floorAt: i32, floorHeight: f32, exposure: f32, tone: i32 }

@group(0) @binding(1) var<uniform> lighting: Lighting;
@group(0) @binding(2) var bounds: texture_2d<f32>;
@group(0) @binding(3) var depth: texture_depth_2d;

const NO_FLOOR = 0;
const FLOOR_UNDER = 1;

const SKY = 0;
const FLOOR = 1;
const OBJECT = 2;

// What the camera sees at one sample of the G-buffer.
struct Seen { kind: i32, position: vec3f, ahead: f32 }

// The floor under a scene keeps clear of the rounding of its bounds.
fn floorLevel() -> f32 {
    let lowest = textureLoad(bounds, vec2i(0), 0).y;
    return select(lighting.floorHeight, lowest - 2e-3 * (0.5 + abs(lowest)), lighting.floorAt == FLOOR_UNDER);
}

fn seenAt(view: View, texel: vec2i) -> Seen {
    let uv = (vec2f(texel) + 0.5) / vec2f(textureDimensions(depth));
    let stored = textureLoad(depth, texel, 0);
    var kind = select(SKY, OBJECT, stored > 0.0);
    var ahead = select(1e3, depthToAhead(view, stored), stored > 0.0);
    let start = viewPoint(view, uv, 0.0).y;
    let fall = start - viewPoint(view, uv, 1.0).y;
    let above = start - floorLevel();
    if lighting.floorAt != NO_FLOOR && fall > 0.0 && (above > 0.0 || view.reach > 0.0) && above < fall * ahead {
        kind = FLOOR;
        ahead = above / fall;
    }
    return Seen(kind, viewPoint(view, uv, ahead), ahead);
}

// Light as it is shown. With no tone curve it may be brighter than white.
fn exposed(light: vec3f) -> vec3f {
    let scaled = clamp(light * exp2(lighting.exposure), vec3f(0.0), vec3f(1e4));
    return select(toneCurve(scaled, lighting.tone), scaled, lighting.tone == CURVE_NONE);
}

// The shares that reach a point of the first `known` lights. Those of the others are sampled with `pattern`.
struct Shares { first: vec4f, known: i32, pattern: f32 }

fn shareOf(shares: Shares, row: i32, point: vec3f, normal: vec3f) -> f32 {
    if row < shares.known {
        return dot(shares.first, vec4f(vec4i(row) == vec4i(0, 1, 2, 3)));
    }
    if MANY_SHADOWS == 0 {
        return 1.0;
    }
    return lampShare(lampAt(lights, row), point, normal, shares.pattern);
}

// The light that a lit surface sends to the eye.
fn radiance(view: View, material: Material, shares: Shares) -> vec3f {
    let ray = rayTo(view, material.position);
    let diffuse = ambientLight(view, material.normal, 1.0);
    let mirrored = ambientLight(view, reflectedWay(material, ray), material.roughness);
    var light = material.glow + ambientReflection(material, ray, diffuse, mirrored);
    for (var row = 0; row < lampCount(); row++) {
        let beam = beamAt(lampAt(lights, row), material.position);
        let share = shareOf(shares, row, material.position, material.normal);
        light += share * beam.color * lampReflection(material, ray, beam.toLamp, beam.width);
    }
    return light;
}
