// Ember silk: particles shed by a ring, drawn out into threads by a turning current.
search synth, filter, points
//weft: @note("Particles travel along the pink wire. One node emits them, the next two push them, and Draw Points turns them into a picture. Select Flow Field and press M to bypass it, and see what it was doing.")

colorRamp(shape: radial, size: 1.4, useMiddle: false, startColor: #120a24, endColor: #02030a)
  .emitParticles(shape: ring, size: 0.62, lifetime: 260, colorBy: age, startColor: #ff8a2b, endColor: #3060ff)
  .flowField(pace: 0.3, scale: 1.9, octaves: 3, gather: 0.3, inertia: 0.92)
  .particleForces(gravity: 0, drag: 0, jitter: 0, pull: -0.08, swirl: 0.2, edges: open)
  .drawPoints(brightness: 0.9, trail: 0.75)
  .glow(intensity: 0.6)
  .write(o0)

render(o0)
