// Turns the canvas, whose first row is at the top, into Weft's picture, whose first row is at the bottom.

override OPAQUE: bool;

@group(0) @binding(0) var canvas: texture_2d<f32>;

@fragment
fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let height = i32(textureDimensions(canvas).y);
  let colour = textureLoad(canvas, vec2i(i32(at.x), height - 1 - i32(at.y)), 0);
  return vec4f(colour.rgb, select(colour.a, 1.0, OPAQUE));
}
