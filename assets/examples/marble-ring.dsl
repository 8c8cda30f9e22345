// Marble ring: a gold knot inside a turning ring of marbles, as a 3D scene with soft shadows.
search synth3d, filter3d, render
//weft: @note("Build each part of a 3D scene in a chain of its own, and join the parts with Merge 3D. Each Transform 3D here moves only what comes before it.")

primitive3d(shape: sphere, detail: 8, roughness: 0.15)
  .copies3d(layout: ring, count: 28, radius: 0.75, size: 0.16, speed: 1, tint: 1,
    colorBy: random, colors: gradient(0, #0b2a8a, 0.35, #2f8fd0, 0.6, #ffffff, 1, #ffffff), sizeBy: random, sizeVariation: 0.45)
  .transform3d(turn: [-4, 0, -14])
  .write(o1)

primitive3d(thickness: 0.3, color: #ffcf80, metal: 1, roughness: 0.08)
  .transform3d(scale: 0.85, speed: -1)
  .merge3d(second: read(o1))
  .renderScene(floor: atHeight, floorHeight: -0.95, distance: 4.1, groundColor: #f0e6d8, ambient: 1.3, shadowDetail: x1024)
  .write(o0)

render(o0)
