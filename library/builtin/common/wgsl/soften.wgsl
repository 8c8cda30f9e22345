// The passes of `softening` in passes.js. A file that includes this one must declare the texture `source` and the
// function `softening()`, which returns the standard deviation of the blur, in pixels.
#include <gaussian>

@fragment
fn softenAcross(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurAcross(source, position.xy, softening());
}

@fragment
fn softenUpward(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return blurUpward(source, position.xy, vec2f(softening()));
}

@fragment
fn softenWiden(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return widenColumns(source, position.xy, softening());
}
