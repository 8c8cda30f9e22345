// Engraved seal: rings of type that turn about a rosette, as on a banknote.
search synth, filter, mixer
//weft: @note("Type on a path. Select a ring of text, and drag the points of its path in the viewer. Justify is set to full, which closes the ring, and a formula on Slide sends it round once in each loop.")

copies(layout: ring, count: 60, radius: 0.165, shape: circle, size: 26, outline: 0.11,
    colors: gradient(0, #e3c887, 1, #e3c887), speed: 0) //weft: @name("Rosette")
  //weft: @set(radius: expr("0.19 + 0.035 * sine(loop)"), size: expr("25 - 7 * sine(loop)"), angle: expr("loop * -30"))
  .write(o1)

lettering(text: "WOVEN FROM LIGHT • MEASURED IN FRAMES • PRINTED IN TIME • ", size: 0.06, weight: 500, color: #f5ecd2, flow: path,
    justify: full, path: "M -36.5 0 A 36.5 36.5 0 0 0 36.5 0 A 36.5 36.5 0 0 0 -36.5 0 Z") //weft: @name("Ring of text")
  //weft: @set(pathSlide: expr("loop"))
  .write(o2)

bezierPath(path: "M -33.5 0 A 33.5 33.5 0 0 1 33.5 0 A 33.5 33.5 0 0 1 -33.5 0 Z M -43.6 0 A 43.6 43.6 0 0 1 43.6 0 A 43.6 43.6 0 0 1 -43.6 0 Z",
    color: #082a24, strokeWidth: 0.3, strokeColor: #e3c887)
  .write(o3)

stripes(shape: rings, scale: 34, thickness: 0.14, wave: 0.9, waveCount: 18, color: #2f7a64, groundColor: #0a332b, speed: 3)
  .blend(tex: stripes(shape: rings, scale: 34, thickness: 0.14, wave: 0.9, waveCount: 18, angle: 55, color: #2f7a64, groundOpacity: 0, speed: -3))
  .edgeFade(amount: 0.7, color: #031512)
  .layers(layer1: read(o3), layer2: read(o1), layer3: read(o2))
  .write(o0)

render(o0)
