// Enamel medallion: contours of a kaleidoscope, coloured by a gradient and lit by a circling lamp.
search synth, filter, mixer
//weft: @note("A grey picture can be a height. The same contours are coloured in one branch and turned into slopes in the other, and Relight joins the two. Stop its Speed, and turn its Angle to place the lamp yourself.")

fractalNoise(scale: 6, octaves: 1, warp: 0.4, seed: 4)
  .kaleidoscope(segments: 7, zoom: 0.9)
  .distanceField(range: 6.5)
  .write(o1)

read(o1)
  .gradientMap(color1: #04182e, color2: #0b7f8c, color3: #f2c060, color4: #b3263e, color5: #3a0a30)
  .relight(tex: read(o1).posterTones(tones: 7, softness: 0.8).heightNormals(depth: 4.5, smoothing: 0.15), elevation: 45, shine: 0.8, gloss: 0.6, metal: 0.3, intensity: 1.2, speed: 1)
  .edgeFade(amount: 0.7)
  .write(o0)

render(o0)
