// Lights what the G-buffer holds, and lays the translucent layers over it.
//
// Occlusion and the shadows of the first four lights are sampled once a pixel in `visibility`, and averaged in `shade`.
#include <geometry>
#include <stage>
#include "lighting.wgsl"

struct Uniforms {
    resolution: vec2f,
    groundColor: vec3f,
    groundOpacity: f32,
    showAmbient: i32,
    ambientBlur: f32,
    occlusion: f32,
    translucentCount: i32,
}

@group(0) @binding(0) var<uniform> u: Uniforms;
@group(0) @binding(4) var base: texture_2d<f32>;
@group(0) @binding(5) var finish: texture_2d<f32>;
@group(0) @binding(6) var glow: texture_2d<f32>;
@group(0) @binding(7) var sunlit: texture_2d<f32>;
@group(0) @binding(8) var openness: texture_2d<f32>;
@group(0) @binding(44) var layers: texture_2d<f32>;
@group(0) @binding(45) var absorbed: texture_2d<f32>;

const SMOOTHED_LIGHTS = 4;
// How far from a point the things that occlude it may be.
const OCCLUSION_REACH = 0.45;

fn samplesPerSide() -> i32 {
    return max(i32(textureDimensions(depth).x) / i32(u.resolution.x), 1);
}

fn normalAt(seen: Seen, texel: vec2i) -> vec3f {
    return select(vec3f(0.0, 1.0, 0.0), direction(textureLoad(finish, texel, 0).xyz), seen.kind == OBJECT);
}

fn lampShares(point: vec3f, normal: vec3f, pattern: f32) -> vec4f {
    var shares = vec4f(1.0);
    for (var row = 0; row < min(lampCount(), SMOOTHED_LIGHTS); row++) {
        shares[row] = lampShare(lampAt(lights, row), point, normal, pattern);
    }
    return shares;
}

fn isNearScene(point: vec3f) -> bool {
    let nearest = clamp(point, textureLoad(bounds, vec2i(0, 0), 0).xyz, textureLoad(bounds, vec2i(1, 0), 0).xyz);
    return distance(point, nearest) < 1.6 * OCCLUSION_REACH;
}

// The share of the surroundings that a point sees past what is near it on the screen.
fn openShare(view: View, seen: Seen, normal: vec3f, pattern: f32) -> f32 {
    const TAPS = 8.0;
    let size = vec2f(textureDimensions(depth));
    let centre = clipToUV(clipOf(view, seen.position));
    let radius = 0.5 * OCCLUSION_REACH * view.scale / select(seen.ahead, 1.0, view.reach > 0.0);
    var hidden = 0.0;
    var spiral = spiralOf(TAPS, pattern);
    for (var i = 0.0; i < select(0.0, TAPS, isNearScene(seen.position)); i += 1.0) {
        let texel = vec2i(clamp((centre + radius * spiral.area * spiral.heading) * size, vec2f(0.0), size - 1.0));
        spiral = nextTurn(spiral);
        let to = seenAt(view, texel).position - seen.position;
        let away = length(to) + 1e-3;
        hidden += saturate(dot(to, normal) / away - 0.08) * (1.0 - smoothstep(0.5, 1.6, away / OCCLUSION_REACH));
    }
    return exp(-4.0 * u.occlusion * hidden / TAPS);
}

struct Visibility {
    @location(0) sunlit: vec4f,   // the share of each of the first four lights
    @location(1) openness: vec4f, // the share of the surroundings, and how far ahead the point is
}

@fragment
fn visibility(@builtin(position) position: vec4f) -> Visibility {
    let view = passView();
    let texel = vec2i(position.xy) * samplesPerSide() + samplesPerSide() / 2;
    let seen = seenAt(view, texel);
    if seen.kind == SKY {
        return Visibility(vec4f(1.0), vec4f(1.0, seen.ahead, 0.0, 0.0));
    }
    let normal = normalAt(seen, texel);
    let pattern = patternAt(position.xy);
    var open = 1.0;
    if u.occlusion > 0.0 {
        open = openShare(view, seen, normal, pattern);
    }
    return Visibility(lampShares(seen.position, normal, pattern), vec4f(open, seen.ahead, 0.0, 0.0));
}

// The visibility around a pixel, averaged over the points that lie in the plane of a surface.
fn smoothVisibility(view: View, pixel: vec2i, seen: Seen, normal: vec3f) -> Visibility {
    let size = vec2i(textureDimensions(openness));
    let pixelSide = 2.0 * select(seen.ahead, 1.0, view.reach > 0.0) / (view.scale.y * f32(size.y) + 1e-6);
    let tolerance = 1.5 * pixelSide + 1e-3 * abs(seen.ahead);
    var sum = Visibility();
    for (var i = 0; i < 9; i++) {
        let near = clamp(pixel + vec2i(i % 3, i / 3) - 1, vec2i(0), size - 1);
        let open = textureLoad(openness, near, 0);
        let uv = (vec2f(near * samplesPerSide() + samplesPerSide() / 2) + 0.5) / vec2f(textureDimensions(depth));
        let off = dot(viewPoint(view, uv, open.y) - seen.position, normal) / tolerance;
        let weight = 1.0 / (1.0 + min(off * off * off * off, 1e8));
        sum.sunlit += weight * textureLoad(sunlit, near, 0);
        sum.openness += weight * vec4f(open.x, 1.0, 0.0, 0.0);
    }
    return Visibility(sum.sunlit / sum.openness.y, sum.openness / sum.openness.y);
}

// The floor itself is not seen. It only darkens the background by the share of its light that it has lost.
fn floorShade(view: View, seen: Seen, open: f32, shares: Shares) -> f32 {
    var whole = 0.6 * luma(ambientLight(view, vec3f(0.0, 1.0, 0.0), 1.0)) + 1e-3;
    var received = whole * open;
    for (var row = 0; row < lampCount(); row++) {
        let beam = beamAt(lampAt(lights, row), seen.position);
        let light = luma(beam.color) * saturate(beam.toLamp.y);
        whole += light;
        received += light * shareOf(shares, row, seen.position, vec3f(0.0, 1.0, 0.0));
    }
    return saturate(received / whole);
}

fn background(view: View, position: vec2f) -> vec4f {
    if u.showAmbient != 0 {
        let ray = rayTo(view, viewPoint(view, position / u.resolution, 1.0));
        return vec4f(exposed(ambientLight(view, ray, u.ambientBlur)), 1.0);
    }
    return pixelToLinear(backdrop(0.8 * pixelToPoint(position, u.resolution), u.groundColor, u.groundOpacity));
}

// One sample of the G-buffer.
struct Sample { seen: Seen, material: Material }

fn sampleAt(view: View, texel: vec2i) -> Sample {
    let seen = seenAt(view, texel);
    let paint = textureLoad(base, texel, 0);
    let light = textureLoad(glow, texel, 0);
    let roughness = textureLoad(finish, texel, 0).w;
    let color = paint.rgb * paint.rgb;
    let normal = normalAt(seen, texel);
    return Sample(seen, Material(seen.position, normal, color, 1.0, light.rgb, paint.a, roughness, light.a));
}

// Whether two samples show so nearly the same that one can be lit for both.
fn alike(first: Sample, second: Sample) -> bool {
    let a = first.material;
    let b = second.material;
    let change = abs(a.color - b.color) + abs(a.glow - b.glow)
        + abs(a.roughness - b.roughness) + abs(a.metal - b.metal);
    let isNear = abs(first.seen.ahead - second.seen.ahead) < 0.01 * abs(first.seen.ahead);
    let isSame = isNear && dot(a.normal, b.normal) > 0.9985 && maxChannel(change) < 0.015;
    return first.seen.kind == second.seen.kind && (first.seen.kind != OBJECT || isSame);
}

// The light of a sample, over the background of its pixel.
fn sampleColor(view: View, position: vec2f, sample: Sample, behind: vec4f) -> vec4f {
    var material = sample.material;
    if sample.seen.kind == SKY {
        return behind;
    }
    if sample.seen.kind == OBJECT && material.roughness < 0.0 {
        return vec4f(material.glow, 1.0);
    }
    let visible = smoothVisibility(view, vec2i(position), sample.seen, material.normal);
    let shares = Shares(visible.sunlit, SMOOTHED_LIGHTS, patternAt(position));
    if sample.seen.kind == FLOOR {
        return mix(vec4f(0.0, 0.0, 0.0, 1.0), behind, floorShade(view, sample.seen, visible.openness.x, shares));
    }
    material.occlusion *= visible.openness.x;
    return vec4f(exposed(radiance(view, material, shares)), 1.0);
}

// Lays the translucent layers of a sample over what is behind them.
fn underLayers(color: vec4f, texel: vec2i) -> vec4f {
    if u.translucentCount == 0 {
        return color;
    }
    let sum = textureLoad(layers, texel, 0);
    return mix(vec4f(sum.rgb / max(sum.a, 1e-7), 1.0), color, exp(-textureLoad(absorbed, texel, 0).r));
}

struct Result {
    @location(0) color: vec4f,
    @location(1) geometry: vec4f,
}

// Samples that are alike are lit together, so only the pixels on an edge cost more than one. The geometry has the
// normal of the nearest sample, and the harmonic mean of the distances, so that fog leaves no fringe on an outline.
@fragment
fn shade(@builtin(position) position: vec4f) -> Result {
    let view = passView();
    let side = samplesPerSide();
    let count = side * side;
    let corner = vec2i(position.xy) * side;
    let behind = background(view, position.xy);
    var sum = vec4f(0.0);
    var nearest = NO_GEOMETRY;
    var nearness = 0.0;
    var unlit = (1 << u32(count)) - 1; // a bit for each sample
    loop {
        let first = firstTrailingBit(unlit);
        let sample = sampleAt(view, corner + vec2i(first % side, first / side));
        let color = sampleColor(view, position.xy, sample, behind);
        let geometry = geometryTexel(sample.material.normal, distance(sample.seen.position, view.eye));
        nearest = select(nearest, geometry, geometry.a < nearest.a);
        for (var i = 0; i < count; i++) {
            let texel = corner + vec2i(i % side, i / side);
            if ((unlit >> u32(i)) & 1) != 0 && (i == first || alike(sample, sampleAt(view, texel))) {
                unlit ^= 1 << u32(i);
                sum += underLayers(color, texel);
                nearness += 1.0 / max(geometry.a, 1e-4);
            }
        }
        continuing {
            break if unlit == 0;
        }
    }
    return Result(linearToPixel(sum / f32(count)), vec4f(nearest.rgb, f32(count) / nearness));
}
