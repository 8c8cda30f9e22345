// Dawn flight: a clip is keyed off its green screen, and flown between ridges in the mist.
search synth, filter, mixer, user
//weft: @loop(12)
//weft: @note("Keying a clip. Select Video and press P to see it as it was shot. Chroma Key removes the green, and Light Wrap lets the sky creep round the edges, which seats the balloon in its new place. Replace the file with a clip of your own.")

@component(id: "user.ridge", name: "Ridge") {
  search synth, filter, mixer, io
  @control(name: "color", type: "color", default: #3f5f86, label: "Colour")
  @control(name: "mist", type: "color", default: #f0dcc8, label: "Mist")
  @control(name: "height", type: "float", default: 0, min: -1, max: 1, label: "Height")
  @control(name: "seed", type: "int", default: 1, min: 0, max: 99, label: "Seed")
  fractalNoise(scale: 1.2, octaves: 6, warp: 0, speed: 0) @set(seed: expr("controls.seed")) @resolution(0.5)
    .transform(zoom: 10, stretch: 0.1)
    .write(o1)
  colorRamp(startColor: #ffffff, useMiddle: false, endColor: #000000, size: 0.004) @set(centerY: expr("controls.height"))
    .displace(tex: read(o1), mode: lightness, amount: 17, angle: 90, edges: hold)
    .write(o2)
  colorRamp(useMiddle: false, size: 0.36)
    @set(startColor: expr("controls.mist"), endColor: expr("controls.color"), centerY: expr("controls.height - 0.2"))
    .mask(tex: read(o2), background: input(name: "in"))
    .write(o0)
  render(o0)
}

colorRamp(startColor: #ffe9c4, middleColor: #f6dcc4, endColor: #7fa6c4, midpoint: 0.55) //weft: @name("Sky")
  .blend(tex: sdfShape(shape: circle, size: 0.12, centerX: -0.45, centerY: 0.25, color: #fffaf0, feather: 1))
  .ridge(color: #a9b4c8, mist: #f0dcc8, height: 0.05, seed: 3)
  .ridge(color: #7890b0, mist: #d5cdcb, height: -0.18, seed: 8)
  .ridge(color: #3f5f86, mist: #a3afc2, height: -0.42, seed: 5)
  .ridge(color: #14294a, mist: #41597e, height: -0.72, seed: 12)
  .write(o1)

video(file: "weft:balloon.webp", blend: true)
  .chromaKey(keyColor: #25ab4b, shadows: 0.9, clearScreen: 0.45)
  .transform(zoom: 0.68) //weft: @set(moveX: expr("34 + 9 * sin(tau * loop)"), moveY: expr("9 + 5 * sin(tau * loop - 1)"))
  .lightWrap(background: read(o1), amount: 0.7, width: 1.2)
  .write(o0)

render(o0)
