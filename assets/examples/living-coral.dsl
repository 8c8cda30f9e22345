// Living coral: reaction-diffusion that grows and dies back under the light of a pool.
search synth, filter, mixer

grayScott(preset: maze, variation: 0.9, detail: 120, relief: 1, lowColor: #03203a, highColor: #ff6f61)
  .blend(tex: caustics(scale: 2, intensity: 0.55, color: #9ff5ff, groundOpacity: 0), mode: screen)
  .edgeFade(amount: 0.75, color: #010b1c)
  .write(o0)

render(o0)
