// Terminal Julia: a Julia set that curls and uncurls, in text on a picture tube.
search synth, filter, mixer
//weft: @note("The order of filters matters. The fractal becomes text first, and the text then goes on the tube. Press Ctrl+L to see this graph as a program, and swap those two lines.")

juliaSet(zoom: 0.45, orbit: 0.03, iterations: 60, spread: 0.7, relief: 0, darkColor: #000000, risingColor: #06402c, lightColor: #b6ff7a, fallingColor: #ffb347, innerColor: #ffffff)
  .asciiArt(scale: 24, outlines: 0.1, backing: 0.15)
  .crtScreen(lines: 216, maskDepth: 0.2, brightness: 1.5)
  .write(o0)

render(o0)
