// Marble ring: a gold knot inside a turning ring of marbles, as a 3D scene with soft shadows
search synth3d, filter3d, render

primitive3d(shape: sphere, detail: 8, roughness: 0.15)
  .copies3d(layout: ring, count: 28, radius: 0.75, size: 0.16, speed: 1, tint: 1,
    colorBy: random, sizeBy: random, sizeVariation: 0.45)
  .transform3d(turn: [-4, 0, -14])
  .write(o1)

primitive3d(color: #ffc98a, metal: 1, roughness: 0.2)
  .transform3d(scale: 0.85, speed: -1)
  .merge3d(second: read(o1))
  .renderScene(floor: atHeight, floorHeight: -0.95, distance: 4.3)
  .write(o0)

render(o0)
