// Draws the opaque parts of objects into the G-buffer, and into shadow maps.
#include "../../../common/wgsl/surfaces.wgsl"
#include "dither.wgsl"

struct Stored {
    @location(0) base: vec4f,   // the root of the colour, and the metalness
    @location(1) finish: vec4f, // the normal and the roughness
    @location(2) glow: vec4f,   // and the occlusion
}

fn stored(material: Material) -> Stored {
    return Stored(
        vec4f(sqrt(material.color), material.metal),
        vec4f(material.normal, material.roughness),
        vec4f(min(material.glow, vec3f(1e4)), material.occlusion));
}

@fragment
fn empty() -> Stored {
    return Stored();
}

@fragment
fn plain(corner: Corner) -> Stored {
    return stored(plainMesh(corner));
}

@fragment
fn mapped(corner: Corner) -> Stored {
    let material = mappedMesh(corner);
    if material.alpha < OPAQUE {
        discard;
    }
    return stored(material);
}

struct Marched {
    @location(0) base: vec4f,
    @location(1) finish: vec4f,
    @location(2) glow: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn volume(corner: BoxCorner) -> Marched {
    let material = solidVolume(corner);
    let texels = stored(material);
    return Marched(texels.base, texels.finish, texels.glow, depthOf(material.position));
}

@fragment
fn mappedShadow(corner: Corner) {
    if mappedMesh(corner).alpha <= ditherAt(corner.clip.xy) {
        discard;
    }
}

@fragment
fn volumeShadow(corner: BoxCorner) -> @builtin(frag_depth) f32 {
    return depthOf(solidVolume(corner).position);
}

// A cloud's shadow starts where the light leaves it, so it falls only on other things. The cloud shades itself.
@fragment
fn cloudShadow(corner: BoxCorner) -> @builtin(frag_depth) f32 {
    const STEPS = 24.0;
    let ray = volumeRay(corner);
    let stride = ray.span / STEPS;
    let dither = ditherAt(corner.clip.xy);
    var thickness = 0.0;
    var last = 0.0;
    for (var i = fract(7.0 * dither); i < STEPS && stride > 0.0; i += 1.0) {
        let density = cloudDensity(ray.start + i * stride * ray.way);
        thickness += density * stride;
        last = select(last, i + 1.0, density > 0.0);
    }
    if 1.0 - exp(-thickness) <= dither {
        discard;
    }
    return depthOf(placedPoint(ray.instance, ray.start + last * stride * ray.way));
}
