// Survey map: one field of noise becomes the tints, the shading and the contour lines of a map.
search synth, filter, mixer
//weft: @note("One picture can feed many nodes. The noise is the height of the land: one branch colours it, one lights it, and one draws its contours. Change its Seed, and all three follow.")

fractalNoise(scale: 1.1, octaves: 4, roughness: 0.42, warp: 0.25, seed: 11, contrast: 1.15)
  .write(o1)

read(o1).posterTones(tones: 22).findEdges(thickness: 0.12, strength: 30, threshold: 0, ground: transparent, neon: 0, lineColor: #3c3a2c)
  .write(o2)

read(o1)
  .posterTones(tones: 22)
  .gradientMap(gradient: gradient(0, #2d6484, 0.25, #6aa9ba, 0.44, #cfe8e2, 0.46, #8fb07c, 0.6, #d9d7a0, 0.75, #d2a773, 0.9, #b98463, 1, #fbf6ea, "linear"))
  .blend(tex: read(o1).basRelief(depth: 16, keepColor: 0, color: #808080), mode: softLight)
  .blend(tex: read(o2), opacity: 0.5)
  .write(o0)

render(o0)
