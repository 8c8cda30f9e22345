// Soap film: swirling noise, coloured by a short shader that works out the interference of light.
search synth, filter, mixer
//weft: @note("Every effect is a shader that you can read. Select Thin Film and press Shift+E to get a copy of your own. Change INDEX or WAVELENGTHS, and press Ctrl+Enter: the picture follows at once.")

colorRamp(startColor: #ffffff, useMiddle: false, endColor: #000000, size: 0.95, centerY: -0.15)
  .turbulence(amount: 9, scale: 3.2, octaves: 2, roughness: 0.35, seed: 5, edges: hold)
  .turbulence(amount: 11, scale: 2.3, octaves: 1, seed: 9, edges: hold)
  .twirl(amount: 300, size: 1.5, centerX: 0.3, centerY: -0.1)
  .turbulence(amount: 8, scale: 1.3, octaves: 1, seed: 2)
  .thinFilm(thinnest: 0, thickest: 600, brightness: 0.75)
  .exposure(contrast: 0.35, stops: -0.3)
  .write(o0)

render(o0)
