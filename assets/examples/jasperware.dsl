// Jasperware: reaction-diffusion that grows into white relief on blue stoneware.
search synth, filter, mixer
//weft: @note("A simulation has state: each frame grows from the one before, so it never repeats. Change the Preset of Gray-Scott while it runs, and the old pattern grows into the new one.")

grayScott(preset: coral, variation: 0.25, detail: 220, steps: 8, relief: 0, lowColor: #000000, highColor: #ffffff)
  .kaleidoscope(segments: 8, zoom: 0.62)
  .mask(tex: sdfShape(shape: circle, size: 0.82, feather: 8), background: flatColor(color: #000))
  .blend(tex: copies(layout: ring, count: 72, radius: 0.44, size: 2.4, colors: gradient(0, #ffffff, 1, #ffffff)))
  .twoTone(level: 0.45, softness: 0.3)
  .write(o1)

read(o1).gradientMap(stops: 2, color1: #5b80ad, color5: #fbfaf5)
  .relight(tex: read(o1).heightNormals(depth: 2, smoothing: 0.45), ambient: #8c97ad, lightColor: #ffffff, intensity: 0.85, nearness: 0.1, shine: 0.1, elevation: 45, speed: 1)
  .write(o0)

render(o0)
