// Copper leaves: ninety thin plates on a ring, each turned a little further than the last.
search synth3d, filter3d, render
//weft: @note("One object, many copies. Copies 3D stands the plate on a ring, and Turn variation twists each copy by its place in the row. Try 90 or 360 there, and change Count.")

primitive3d(shape: box, detail: 2, rounding: 0.05, color: #ffffff, metal: 0.85, roughness: 0.3)
  .transform3d(stretch: [0.025, 1, 1])
  .transform3d(spinAxis: x, speed: 1)
  .copies3d(layout: ring, count: 90, radius: 0.5, upright: true, size: 0.46, turnAxis: x, turnVariation: 270, tint: 1,
    colors: gradient(0, #ff9a5c, 0.25, #ffe0b0, 0.5, #ff9a5c, 0.75, #3fc8b4, 1, #ff9a5c))
  .renderScene(angle: 20, tilt: 12, distance: 4.4, groundColor: #14202a, ambient: 1.9, keySoftness: 0.6, floor: none, shadowDetail: x1024)
  .write(o0)

render(o0)
