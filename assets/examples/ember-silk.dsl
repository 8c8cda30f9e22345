// Ember silk: particles shed by a ring, drawn out into threads by a turning current.
search synth, filter, points

colorRamp(shape: radial, size: 1.4, useMiddle: false, startColor: #120a24, endColor: #02030a)
  .emitParticles(shape: ring, size: 0.62, lifetime: 260, colorBy: age, startColor: #ff8a2b, endColor: #3060ff)
  .flowField(pace: 0.3, scale: 1.9, octaves: 3, gather: 0.3, inertia: 0.92)
  .particleForces(gravity: 0, drag: 0, jitter: 0, pull: -0.08, swirl: 0.2, edges: open)
  .drawPoints(brightness: 0.9, trail: 0.75)
  .glow(intensity: 0.6)
  .write(o0)

render(o0)
