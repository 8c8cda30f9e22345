// Pin field: glazed columns, lifted by a picture of drifting noise.
search synth, filter, synth3d, filter3d, render
//weft: @note("A flat picture can direct a 3D scene. The coloured noise is the Guide of Copies 3D: each column takes its colour from it, and rises where it is light. Wire any other picture there.")

simplexNoise(scale: 3, contrast: 1.25, seed: 3) //weft: @resolution(128, 128)
  .gradientMap(gradient: gradient(0, #05303a, 0.35, #0d7a76, 0.6, #8fd0b4, 0.8, #f6f0d8, 1, #ffffff)) //weft: @resolution("input")
  .write(o1)

primitive3d(shape: cylinder, detail: 6, rounding: 0.3, roughness: 0.35, color: #ffffff)
  .transform3d(stretch: [1, 5, 1])
  .copies3d(columns: 40, rows: 42, stagger: 0.5, gridWidth: 1.25, gridHeight: 1.2, spread: 5, size: 0.1, guide: read(o1), relief: 0.75,
    tint: 1, colorBy: source)
  .renderScene(angle: 8, tilt: 50, distance: 8, zoom: 2.15, floor: none, groundColor: #02161b, shadowDetail: x1024, keyTilt: 35, exposure: 0.3)
  .write(o0)

render(o0)
