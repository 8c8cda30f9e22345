// Puts all the copies that an object has at each place of a layout. The controls are in sceneCopies.js.
#include <objects>
#include "copies.wgsl"

struct SceneCopyControls {
    resolution: vec2f,
    copySize: f32,
    spread: f32,
    turn: vec3f,
    turnAxis: i32,
    upright: i32,
    tint: f32,
    relief: f32,
    placeCount: i32,
    object_copyCount: i32, // with the new copies
}

@group(0) @binding(0) var<uniform> u: SceneCopyControls;
@group(0) @binding(1) var object_copies: texture_2d<f32>;
// Each place on a surface is three texels: its point with 1 in w, the normal there, and the colour there.
@group(0) @binding(2) var surfacePlaces: texture_2d<f32>;

const ON_SURFACE = 5;
const ANY_AXIS = 3;

// A flat layout lies on the floor, and its top is at the back.
const LYING = mat3x3f(1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 0.0, 1.0, 0.0);

// The copy at a place whose axes are `frame`.
fn variedInstance(index: i32, look: CopyLook, origin: vec3f, frame: mat3x3f, shown: bool) -> Instance {
    var axes = eulerAxes(look.turn * vec3f(vec3i(u.turnAxis) == vec3i(0, 1, 2)));
    if u.turnAxis == ANY_AXIS {
        let tumble = axesAround(direction(particleChances(vec2i(index, 2), copying.seed).xyz - 0.5));
        axes = tumble * eulerAxes(vec3f(0.0, 0.0, look.turn)) * transpose(tumble);
    }
    let size = select(0.0, u.copySize * look.size, shown);
    let tint = u.tint * premultiply(srgbToLinear(straightColor(look.color)), saturate(look.color.a));
    return Instance(frame * axes * eulerAxes(radians(u.turn)) * size, origin + 2.0 * look.offset, tint);
}

fn laidOut(index: i32, place: CopyPlace, extent: vec2f) -> Instance {
    let look = varyCopy(index, place, extent);
    let origin = u.spread * place.position;
    if u.upright != 0 {
        return variedInstance(index, look, origin, eulerAxes(vec3f(0.0, 0.0, look.aligned)), place.shown);
    }
    return variedInstance(index, look, LYING * origin, eulerAxes(vec3f(0.0, look.aligned, 0.0)), place.shown);
}

// An aligned copy stands on the surface, with its y along the normal.
fn standing(index: i32) -> Instance {
    let point = listItem(surfacePlaces, 3 * index);
    let normal = direction(listItem(surfacePlaces, 3 * index + 1).xyz);
    let color = listItem(surfacePlaces, 3 * index + 2);
    let look = varyCopy(index, CopyPlace(0.5 * point.xyz, vec2f(1.0, 0.0), copyShare(index), color, true), vec2f(1.0));
    var frame = IDENTITY;
    if copying.align != 0 {
        frame = axesAround(normal) * transpose(LYING);
    }
    return variedInstance(index, look, point.xyz + u.relief * normal, frame, point.w > 0.0);
}

fn copiesAtPlace() -> i32 {
    return max(u.object_copyCount / max(u.placeCount, 1), 1);
}

// A texel of the new list, given the place to which it belongs.
fn copiedTexel(place: Instance, texel: i32) -> vec4f {
    return instanceTexel(nestedInstance(place, instanceAt(object_copies, texel / 4 % copiesAtPlace())), texel);
}

@fragment
fn onLayout(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = listIndex(position.xy);
    let index = texel / 4 / copiesAtPlace();
    if LAYOUT == ON_SURFACE {
        return copiedTexel(standing(index), texel);
    }
    let extent = select(vec2f(1.0), pictureExtent(vec2f(textureDimensions(copyGuide))), LAYOUT == ON_PIXELS);
    var place = placeCopy(index, extent);
    place.position.z += 0.5 * u.relief * luma(place.source.rgb);
    return copiedTexel(laidOut(index, place, extent), texel);
}

// A stream's frame has the shape of the picture. A particle keeps its own depth, and `relief` adds a random one.
@fragment
fn onParticles(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let texel = listIndex(position.xy);
    let index = texel / 4 / copiesAtPlace();
    let extent = pictureExtent(u.resolution);
    let particle = particleTexel(copyXyz, u32(index));
    var place = placeCopy(index, extent);
    place.position.z = textureLoad(copyXyz, particle, 0).z + u.relief * textureLoad(copyVel, particle, 0).w;
    return copiedTexel(laidOut(index, place, extent), texel);
}
