// Sound halo: the spectrum and the waveform of the audio input, in rings that pulse with the bass.
search synth, filter, mixer

starField(layers: 4, density: 0.5)
  .blend(tex: audioSpectrum(shape: ring, bands: 48, size: 1, gap: 0.45, idle: 0.8, speed: 2, startColor: #5a3cff, endColor: #ff8a5c, groundOpacity: 0))
  .blend(tex: audioScope(shape: ring, size: 0.3, idle: 0.7, speed: 3, fill: 0.7, endColor: #ffffff, groundOpacity: 0))
  .ripple(amount: audio(band: low, max: 0.15), scale: 3, shading: 0, speed: 10)
  .glow(intensity: 1.8, threshold: 0.4)
  .write(o0)

render(o0)
