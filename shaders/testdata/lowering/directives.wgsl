// Directives, assertions and attributes that only advise are dropped. An f16 is an f32.
enable f16;
requires readonly_and_readwrite_storage_textures, pointer_composite_access;
diagnostic(off, derivative_uniformity);

const_assert 1 + 1 == 2;

@must_use @diagnostic(off, derivative_uniformity)
fn halve(x: vec2h) -> f16 { return x.y * 0.5h; }

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let one = i32(sign(position.x)); // known only at run time
    const_assert(2 > 1);
    var ok = false;
    @diagnostic(off, derivative_uniformity) if one > 0 @diagnostic(off, derivative_uniformity) {
        ok = halve(vec2h(0, f16(one))) == 0.5;
    }
    return select(vec4f(1, 0, 0, 1), vec4f(0, 1, 0, 1), ok);
}
