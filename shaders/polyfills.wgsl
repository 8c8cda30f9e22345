// Replacements for operations that the bundled compiler lacks. Each name is weft_, the operation's name and, where
// that takes several types, the number of components. Lowering adds no guards to these functions.

fn weft_quantizeToF161(x: f32) -> f32 { return weft_quantizeToF162(vec2f(x)).x; }
fn weft_quantizeToF162(x: vec2f) -> vec2f { return weft_unpackHalves2(pack2x16float(x)); }
fn weft_quantizeToF163(x: vec3f) -> vec3f { return vec3f(weft_quantizeToF162(x.xy), weft_quantizeToF161(x.z)); }
fn weft_quantizeToF164(x: vec4f) -> vec4f { return vec4f(weft_quantizeToF162(x.xy), weft_quantizeToF162(x.zw)); }

// The two directions of a bitcast between f16 values and 32-bit words.
fn weft_packHalves2(x: vec2f) -> u32 { return pack2x16float(x); }
fn weft_packHalves4(x: vec4f) -> vec2u { return vec2u(pack2x16float(x.xy), pack2x16float(x.zw)); }
// Mesa 22.3 gets the second component of unpack2x16float wrong if the argument is a constant.
fn weft_unpackHalves2(x: u32) -> vec2f { return vec2f(unpack2x16float(x).x, unpack2x16float(x >> 16).x); }
fn weft_unpackHalves4(x: vec2u) -> vec4f { return vec4f(weft_unpackHalves2(x.x), weft_unpackHalves2(x.y)); }

// The caller passes a divisor that is neither 0 nor -1.
fn weft_remainder1(a: i32, b: i32) -> i32 { return a - a / b * b; }
fn weft_remainder2(a: vec2i, b: vec2i) -> vec2i { return a - a / b * b; }
fn weft_remainder3(a: vec3i, b: vec3i) -> vec3i { return a - a / b * b; }
fn weft_remainder4(a: vec4i, b: vec4i) -> vec4i { return a - a / b * b; }

fn weft_unpack4xU8(x: u32) -> vec4u { return (vec4u(x) >> vec4u(0, 8, 16, 24)) & vec4u(255); }
fn weft_unpack4xI8(x: u32) -> vec4i { return bitcast<vec4i>(vec4u(x) << vec4u(24, 16, 8, 0)) >> vec4u(24); }
fn weft_pack4xU8(x: vec4u) -> u32 { return dot(x & vec4u(255), vec4u(1) << vec4u(0, 8, 16, 24)); }
fn weft_pack4xI8(x: vec4i) -> u32 { return weft_pack4xU8(bitcast<vec4u>(x)); }
fn weft_pack4xU8Clamp(x: vec4u) -> u32 { return weft_pack4xU8(min(x, vec4u(255))); }
fn weft_pack4xI8Clamp(x: vec4i) -> u32 { return weft_pack4xI8(clamp(x, vec4i(-128), vec4i(127))); }
fn weft_dot4U8Packed(a: u32, b: u32) -> u32 { return dot(weft_unpack4xU8(a), weft_unpack4xU8(b)); }
fn weft_dot4I8Packed(a: u32, b: u32) -> i32 { return dot(weft_unpack4xI8(a), weft_unpack4xI8(b)); }

fn weft_textureSampleBaseClampToEdge(t: texture_2d<f32>, s: sampler, uv: vec2f) -> vec4f {
    let margin = 0.5 / vec2f(textureDimensions(t));
    return textureSampleLevel(t, s, clamp(uv, margin, 1 - margin), 0);
}
