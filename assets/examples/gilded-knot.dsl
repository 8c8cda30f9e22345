// Gilded knot: a generated mesh with waves running along it, shaded and focused by its own depth.
search filter, render

meshShape(loops: 3, twists: 5, thickness: 0.36, ripple: 0.55, waves: 25, speed: 4)
  .meshSurface(color: #ffb04d, metal: 0.8, gloss: 0.9, rimColor: #ff4f9a, zoom: 1.1, angle: osc(min: 0.39, max: 0.61), speed: 0, groundColor: #2a1238)
  .ambientOcclusion(amount: 0.4)
  .depthOfField(focus: 3.1, depth: 1.4, radius: 1.4)
  .glow(intensity: 0.5)
  .write(o0)

render(o0)
