// A ray meets the solid or misses it, which leaves steps along every outline.
#include "../../../common/wgsl/antialias.wgsl"

@fragment
fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return antialiased(position.xy, 0.06, 0.5, 1.0);
}
