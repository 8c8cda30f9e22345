// Dunes at dusk: stripes, folded by turbulence and lit by a slow cloud of noise.
search synth, filter, mixer
//weft: @note("Welcome. The picture flows from left to right, and each node changes it. Click a node to adjust it, or press P to see its picture alone. Press Tab to add one. File > Examples has many more pieces.")

colorRamp(size: 0.0625, extend: repeat, startColor: #181818, useMiddle: false, endColor: #e8e8e8, midpoint: 0.6, speed: 3)
  .turbulence(amount: 18, scale: 0.95, octaves: 2, roughness: 0.35, seed: 3, edges: repeat)
  .blend(tex: fractalNoise(scale: 0.8, octaves: 1, warp: 0.5, contrast: 0.95), mode: hardLight)
  .edgeFade(amount: 0.6)
  .cosinePalette(spread: 1.1)
  .write(o0)

render(o0)
