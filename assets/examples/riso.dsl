// Two-ink print: one word is smeared two ways, screened into dots, and overprinted on paper.
search synth, filter, mixer
//weft: @note("Layers can multiply, as inks do. Each branch is one plate of a print, and the darkest colour appears only where both inks fall. Select Layers, and click a layer to change its mode or to drag it out of register.")

flatColor(color: #ffffff)
  .blend(tex: lettering(text: "LOUD", size: 0.6, weight: 500, italic: true, color: #000000, outlineWidth: 0.035, tracking: 0.02))
  .write(o1)

read(o1)
  .variableBlur(tex: colorRamp(angle: 0, startColor: #000000, middleColor: #000000, endColor: #ffffff, midpoint: 0.3, size: 1, extend: mirror, speed: 1), radius: 4)
  .halftoneScreen(scale: 52, angle: 15, inks: single, inkColor: #1257d6, paperColor: #ffffff)
  .write(o2)

read(o1)
  .transform(zoom: 1.25, edges: hold)
  .radialBlur(zoom: 0.7) //weft: @set(centerX: expr("0.5 * cos(tau * loop)"), centerY: expr("0.6 * sin(tau * loop)"))
  .halftoneScreen(scale: 52, angle: 75, inks: single, inkColor: #ff5a3c, paperColor: #ffffff)
  .write(o3)

flatColor(color: #f7f1e3)
  .layers(layer1: read(o3), mode1: multiply, layer2: read(o2), mode2: multiply)
  .write(o0)

render(o0)
