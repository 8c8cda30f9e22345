// Neon tunnel: a pulsing triangle, fed back through a zoom and a twirl until it fills the picture.
search synth, filter, mixer

read(o1)
  .transform(zoom: 1.018, angle: 0.3, edges: hold)
  .twirl(amount: 1, size: 3, focus: 0, speed: 1)
  .levels(outWhite: 0.996)
  .blend(tex: sdfShape(shape: polygon, sides: 3, size: 0.3, rounding: 0.2, speed: 2).levels(outWhite: osc(type: sawInv, speed: 28)))
  .write(o1)

stripes(shape: rays, scale: 9, softness: 0.2, color: #303030)
  .blend(tex: read(o1))
  .cosinePalette(spread: 1.1)
  .colorFringe(amount: 2, spectrum: false)
  .write(o0)

render(o0)
