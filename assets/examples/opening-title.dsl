// Opening title: type and shapes that arrive on keyframes, on a strict grid.
search synth, filter, mixer
//weft: @loop(8) @marker(0, "In") @marker(2.5, "Rest") @marker(6.5, "Out")
//weft: @note("Keyframes. Press Ctrl+2 to see the timeline. One pair of keyframes on Progress brings in a whole title, because Stagger makes each letter wait for the one before. Drag a keyframe to change the pace.")

sdfShape(shape: circle, size: 1.1, centerX: 0.5, centerY: 0.2, color: #e63a22) //weft: @name("Disc")
  //weft: @set(size: curve(0, 0.3, "bezier(0.1, 0.8, 0.2, 1)", 1.8, 1.1, "hold", 6.8, 1.1, "anticipate", 8, 0.3, "hold"))
  .write(o1)

stripes(shape: rings, scale: 26, thickness: 0.16, centerX: 0.5, centerY: 0.2, color: #f1ebdd, groundOpacity: 0, speed: 4)
  .crop(left: 75, right: 0, top: 0, bottom: 0)
  .write(o2)

lettering(text: """Form
follows
rhythm""", size: 0.235, weight: 500, color: #16161a, outlineWidth: 0.012, outlineColor: #16161a, justify: left, tracking: -0.025, leading: 0.9, posX: 0.06, posY: 0.39,
    animate: letters, stagger: 0.12, unitX: -0.15, unitY: -0.5, unitRotation: -12) //weft: @name("Title")
  //weft: @set(progress: curve(0.2, 0, "linear", 2.2, 1, "hold", 6.5, 1, "linear", 7.7, 0, "hold"))
  .write(o3)

lettering(text: "Festival of moving type      12–21 March      Hall 4", size: 0.036, weight: 500, color: #16161a,
    justify: left, tracking: 0.02, posX: 0.063, posY: 0.915, animate: letters, stagger: 1, easing: step) //weft: @name("Details")
  //weft: @set(progress: curve(1.2, 0, "linear", 2.4, 1, "hold", 6.5, 1, "linear", 7, 0, "hold"))
  .write(o4)

bezierPath(path: "M -77.5 -36.5 L 77.5 -36.5", strokeWidth: 0.45, strokeColor: #16161a, corners: sharp) //weft: @name("Rule")
  //weft: @set(trimEnd: curve(0.6, 0, "bezier(0.6, 0, 0.1, 1)", 2, 1, "hold", 6.7, 1, "smooth", 7.6, 0, "hold"))
  .write(o5)

flatColor(color: #f1ebdd)
  .layers(layer1: read(o1), layer2: read(o2), layer3: read(o3), layer4: read(o4), layer5: read(o5))
  .write(o0)

render(o0)
