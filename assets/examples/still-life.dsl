// Still life: a picture keyed off its green screen and set before drifting light
search synth, filter, mixer

image(file: "weft:green-screen.jpg")
  .chromaKey(keyColor: #25ab4b, shadows: 0.9, clearScreen: 0.45)
  .write(o1)

caustics(scale: 3)
  .gaussianBlur(radius: 1.5)
  .exposure(stops: -1.2)
  .edgeFade(amount: 0.8)
  .blend(tex: read(o1), mode: normal)
  .glow(intensity: 0.35, threshold: 0.7)
  .write(o0)

render(o0)
