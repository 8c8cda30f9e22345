search synth, filter, mixer

flatColor()
  .levels(gamma: 1.2)
  .blend(tex: flatColor(color: #ff8040), mode: screen, opacity: 0.5)
  .write(o0)

render(o0)
