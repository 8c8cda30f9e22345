// Turns a texture into an upright picture of the target's size.
// BACKDROP is the engine's Backdrop, and SIGNAL is 0 for a picture, 1 for a volume and 2 for geometry.
// GRADED is set if there is a tone curve or an exposure.
#include <tone>

struct Uniforms {
    region: vec4f, // left, top, width and height of the part shown, as fractions of the picture
    channel: i32,  // 0 for all, or 1 to 4 for red to alpha
    mark: i32,     // paint NaN magenta and infinity cyan
    curve: i32,
    gain: f32,
}
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var<uniform> u: Uniforms;

const MAX_TAPS = 4.0; // along each axis, when the picture is shown smaller than it is
const SQUARE = 8.0;   // pixels a side of the checkerboard
const STEPS = 96;     // through a volume

// Values outside 0 to 1 are clipped, and NaN is 0.
fn clipped(at: vec2i) -> vec4f {
    let c = textureLoad(source, at, 0);
    if (GRADED) {
        return gradePixel(c, u.curve, u.gain);
    }
    return select(vec4f(0.0), min(c, vec4f(1.0)), c > vec4f(0.0));
}

// picture averages the texels under a pixel.
fn picture(centre: vec2f, footprint: vec2f) -> vec4f {
    let taps = clamp(ceil(footprint - 0.05), vec2f(1.0), vec2f(MAX_TAPS));
    var c = vec4f(0.0);
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            c += clipped(vec2i(centre + (vec2f(x, y) / taps - 0.5) * footprint));
        }
    }
    return c / (taps.x * taps.y);
}

// worst returns the largest bit pattern, without its sign, of every texel under a pixel.
// Infinity is above every number, and NaN above infinity.
fn worst(centre: vec2f, footprint: vec2f) -> u32 {
    let first = max(vec2i(centre - footprint * 0.5 + 0.01), vec2i(0));
    let last = min(vec2i(centre + footprint * 0.5 - 0.01), vec2i(textureDimensions(source)) - 1);
    var bits = vec4u(0u);
    for (var y = first.y; y <= last.y; y++) {
        for (var x = first.x; x <= last.x; x++) {
            bits = max(bits, bitcast<vec4u>(textureLoad(source, vec2i(x, y), 0)) & vec4u(0x7fffffffu));
        }
    }
    return max(max(bits.r, bits.g), max(bits.b, bits.a));
}

// A volume is an atlas of square slices, one above the other. p is within -1 to 1.
fn voxel(p: vec3f) -> vec3f {
    let side = i32(textureDimensions(source).x);
    let cell = clamp(vec3i((p * 0.5 + 0.5) * f32(side)), vec3i(0), vec3i(side - 1));
    return clipped(vec2i(cell.x, cell.y + cell.z * side)).rgb;
}

// volume looks down on a cube from one corner. Voxels are solid where they are above a half, and a
// haze elsewhere, and they are lit by how the volume thins towards the light.
fn volume(at: vec2f) -> vec4f {
    let forward = normalize(vec3f(-0.6, -0.5, -0.8));
    let right = normalize(cross(forward, vec3f(0.0, 1.0, 0.0)));
    let origin = (right * at.x + cross(right, forward) * at.y) * 3.5;
    let a = (-1.0 - origin) / forward;
    let b = (1.0 - origin) / forward;
    let near = max(max(min(a.x, b.x), min(a.y, b.y)), min(a.z, b.z));
    let far = min(min(max(a.x, b.x), max(a.y, b.y)), max(a.z, b.z));
    var c = vec4f(0.0);
    for (var t = near + 1.7 / f32(STEPS); t < far && c.a < 0.98; t += 3.5 / f32(STEPS)) {
        let p = origin + forward * t;
        let v = voxel(p);
        let lit = p + vec3f(0.04, 0.12, 0.02);
        let above = select(voxel(lit).r, 0.0, any(abs(lit) > vec3f(1.0)));
        let light = clamp(0.75 + 2.0 * (v.r - above), 0.3, 1.3) * (1.0 - 0.15 * t);
        c += (1.0 - c.a) * (0.004 + 0.6 * smoothstep(0.48, 0.56, v.r)) * vec4f(min((v * 0.8 + 0.2) * light, vec3f(1.0)), 1.0);
    }
    return c;
}

@fragment
fn main(@builtin(position) position: vec4f, @location(0) uv: vec2f) -> @location(0) vec4f {
    // Texture row 0 is the bottom of the picture, and uv.y is 0 on the target's last row.
    let at = vec2f(u.region.x, 1.0 - u.region.y - u.region.w) + uv * u.region.zw;
    let step = fwidth(at);
    let size = vec2f(textureDimensions(source));
    if (BACKDROP == 3) {
        return textureLoad(source, vec2i(at * size), 0);
    }
    if (any(at < vec2f(0.0)) || any(at > vec2f(1.0))) {
        return vec4f(0.0, 0.0, 0.0, f32(BACKDROP != 0));
    }
    var c: vec4f;
    if (SIGNAL == 1) {
        c = volume((at - 0.5) * vec2f(step.y / step.x, 1.0));
    } else {
        c = picture(at * size, step * size);
        if (u.mark != 0) {
            let bits = worst(at * size, step * size);
            if (bits >= 0x7f800000u) {
                return select(vec4f(0.0, 1.0, 1.0, 1.0), vec4f(1.0, 0.0, 1.0, 1.0), bits > 0x7f800000u);
            }
        }
    }
    if (u.channel != 0) {
        c = vec4f(vec3f(c[u.channel - 1]), 1.0);
    } else if (SIGNAL == 2) {
        c = vec4f(c.rgb * (1.0 - c.a * c.a), 1.0); // normals, fading with the depth that alpha holds
    }

    // Effects may write colour above their alpha. Raising alpha to match keeps that colour.
    let alpha = max(max(c.r, c.g), max(c.b, c.a));
    if (BACKDROP == 1) {
        return vec4f(c.rgb, 1.0);
    }
    if (BACKDROP == 2) {
        let square = vec2i(position.xy / SQUARE);
        let ground = select(0.16, 0.22, ((square.x + square.y) & 1) == 0);
        return vec4f(c.rgb + (1.0 - alpha) * ground, 1.0);
    }
    // Dividing by alpha as the file will hold it makes the file over black equal the viewer.
    let stored = round(alpha * 255.0) / 255.0;
    return select(vec4f(0.0), vec4f(c.rgb / stored, stored), stored > 0.0);
}
