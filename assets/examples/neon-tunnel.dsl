// Neon tunnel: one thin outline, fed back through a zoom and a turn until it becomes a tunnel.
search synth, filter, mixer
//weft: @note("Feedback. The wire with a clock carries the previous frame, which Transform shrinks and turns before the outline is drawn on it again. Change its Zoom a little, and the whole tunnel changes.")

read(o1)
  .transform(zoom: 0.915) //weft: @set(angle: expr("3.5 * sin(tau * loop)"), moveX: expr("1.1 * cos(tau * loop)"), moveY: expr("0.9 * sin(2 * tau * loop)"))
  .hueSaturation(hue: 4.5)
  .levels(channel: alpha, outWhite: 0.98)
  .blend(tex: sdfShape(shape: box, size: 0.94, stretch: 0.78, rounding: 0.5, outline: 1.1, color: #8dff4f))
  .write(o1)

flatColor(color: #01050c)
  .blend(tex: read(o1))
  .glow(intensity: 1.6, threshold: 0.15, radius: 6)
  .write(o0)

render(o0)
