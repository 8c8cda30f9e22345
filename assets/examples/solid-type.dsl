// Soft type: extruded letters that wave like a ribbon, in a yellow studio.
search synth, mixer, synth3d, filter3d, render
//weft: @note("A 3D scene passes along the blue wire, and each node changes all that reaches it. Type your own word in Text 3D. Then select Render Scene, and drag in the viewer to go round it.")

text3d(text: "sway", weight: 500, size: 1.42, depth: 0.4, bevel: 0.03, tracking: 0.09, color: #0f35e0, roughness: 0.22)
  .deform3d(mode: twist, axis: x, amount: 0.15) //weft: @set(amount: expr("0.1 * sin(tau * loop * 2)"))
  .renderScene(angle: -8, tilt: 14, groundOpacity: 0, exposure: 0.2, keySoftness: 0.35, occlusion: 0.5, keyAngle: -30, floor: atHeight, floorHeight: -0.85, shadowDetail: x1024)
  .write(o1)

flatColor(color: #ffd52e).blend(tex: read(o1)).write(o0)

render(o0)
