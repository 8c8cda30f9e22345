// Paper sea: one component, used five times, cuts a sea out of coloured card.
search synth, filter, mixer, user
//weft: @note("A component is a graph that serves as one node. Each blue node here is a use of Wave, with its own colour, height and phase. Select one and press Enter to go inside: a change there reaches all five.")

@component(id: "user.wave", name: "Wave") {
  search synth, filter, mixer, io
  @control(name: "color", type: "color", default: #2f7f95, label: "Colour")
  @control(name: "height", type: "float", default: 0, min: -60, max: 60, label: "Height")
  @control(name: "phase", type: "float", default: 0, min: 0, max: 1, label: "Phase")
  bezierPath(path: "M -133.5 -70 L -133.5 0 Q -111.25 -15 -89 0 Q -66.75 -15 -44.5 0 Q -22.25 -15 0 0 Q 22.25 -15 44.5 0 Q 66.75 -15 89 0 Q 111.25 -15 133.5 0 L 133.5 -70 Z") @set(color: expr("controls.color"))
    .write(o2)
  read(o2).gaussianBlur(radius: 2).levels(outWhite: 0.1)
    .blend(tex: read(o2))
    .transform(edges: mirror) @set(moveX: expr("controls.phase * 25 + 4 * cos(tau * (2 * loop + controls.phase))"), moveY: expr("controls.height + 2 * sin(tau * (2 * loop + controls.phase))"))
    .write(o1)
  input(name: "in").blend(tex: read(o1)).write(o0)
  render(o0)
}

bezierPath(path: "M -15 0 L 15 0 L 10 -9 L -10 -9 Z M 1 2 L 1 29 Q 13 16 14 2 Z M -1 2 L -1 22 L -13 2 Z", color: #fffdf6) //weft: @name("Boat")
  .transform(moveX: -20) //weft: @set(angle: expr("7 * sin(tau * (2 * loop + 0.5))"), moveY: expr("-8.5 + 2 * sin(tau * (2 * loop + 0.25))"))
  .write(o1)

colorRamp(startColor: #fbe3b4, useMiddle: false, endColor: #edc489)
  .blend(tex: sdfShape(shape: circle, size: 0.44, centerX: 0.38, centerY: 0.4, color: #e9573a))
  .wave(color: #a9d6cd, height: 12, phase: 0.1)
  .wave(color: #63b3b4, height: 1, phase: 0.55)
  .blend(tex: read(o1))
  .wave(color: #2c869c, height: -10, phase: 0.25)
  .wave(color: #17587d, height: -21, phase: 0.8)
  .wave(color: #0e3357, height: -33, phase: 0.4)
  .write(o0)

render(o0)
