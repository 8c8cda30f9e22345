// Succulent: one drawn leaf, copied along a spiral that three controls play.
search synth, filter, mixer
//weft: @note("Controls are the project's own knobs. Press Ctrl+Shift+K to see them. The violet values of Copies are formulas that read them, so one knob can move several values. Right-click a knob to play it from MIDI.")
//weft: @control(name: "divergence", label: "Divergence", default: 137.5, min: 130, max: 145, step: 0.01)
//weft: @control(name: "growth", label: "Growth", default: 0.6, min: 0, max: 1)
//weft: @control(name: "sway", label: "Sway", default: 0.4, min: 0, max: 1)

colorRamp(startColor: #101c20, middleColor: #b8c8c8, endColor: #ffffff, midpoint: 0.62, size: 0.85) //weft: @resolution(256, 256)
  .pathMask(path: "M 0 -42 C 26 -30 34 0 14 24 Q 4 34 0 45 Q -4 34 -14 24 C -34 0 -26 -30 0 -42 Z") //weft: @resolution(256, 256)
  .dropShadow(distance: 0, softness: 4, opacity: 0.8, contact: 0, color: #000000) //weft: @resolution(256, 256) @name("Leaf")
  .write(o1)

copies(layout: ring, count: 110, spiral: 1, shape: picture, picture: read(o1), tint: 1, sizeVariation: -0.85,
    colors: gradient(0, #2a6470, 0.45, #4fa39a, 0.8, #b8e6c0, 1, #fbf7cf))
  //weft: @set(arc: expr("110 * (controls.divergence + controls.sway * sin(tau * loop))"))
  //weft: @set(radius: expr("0.3 + 0.7 * controls.growth"), size: expr("20 + 26 * controls.growth"))
  .write(o2)

flatColor(color: #040d10).blend(tex: read(o2)).write(o0)

render(o0)
