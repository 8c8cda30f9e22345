search synth, user

fractalNoise().wash(opacity: 0.4).write(o0)
