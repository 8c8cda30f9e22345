// Night lights: two layers of drifting lamps, thrown out of focus through a six-bladed iris.
search synth, filter, mixer
//weft: @note("Light can be brighter than white. Exposure raises the tiny spots far above it, so they are still bright once Bokeh Blur has spread them out. Bypass Exposure with M to see the difference.")

cellularNoise(style: spots, scale: 3.2, jitter: 1, seed: 5, lowColor: #000, highColor: #fff)
  .twoTone(level: 0.975, softness: 0.02)
  .blend(tex: fractalNoise(scale: 2, octaves: 1, contrast: 1.6).gradientMap(color1: #0a40ff, color2: #10b0e0, color3: #20d0b0, color4: #ffc040, color5: #ff8020), mode: multiply)
  .exposure(stops: 3.2, highlights: keep)
  .bokehBlur(radius: 13, highlights: 0, roundness: 0.35, rim: 0.45)
  .write(o1)

cellularNoise(style: spots, scale: 8, jitter: 1, seed: 2, lowColor: #000, highColor: #fff)
  .twoTone(level: 0.975, softness: 0.02, highColor: #ffb060)
  .mask(tex: fractalNoise(scale: 1.3, octaves: 1, seed: 7), low: 0.4, high: 0.8, background: flatColor(color: #000))
  .exposure(stops: 3.5, highlights: keep)
  .bokehBlur(radius: 4, highlights: 0, roundness: 0.35, rim: 0.3)
  .blend(tex: read(o1), mode: screen)
  .blend(tex: colorRamp(startColor: #0c2230, useMiddle: false, endColor: #040820), mode: screen)
  .write(o0)

render(o0)
