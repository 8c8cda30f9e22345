// Sound halo: the spectrum and the waveform of the audio input, in rings that pulse with the bass.
search synth, filter, mixer
//weft: @note("Any number can follow sound. Open the Live tab with Ctrl+Shift+L, and choose the live input or an audio file. The Amount of Ripple follows the bass: right-click any other value to do the same.")

starField(layers: 4, density: 0.5)
  .blend(tex: audioSpectrum(shape: ring, bands: 48, size: 1, gap: 0.45, idle: 0.8, speed: 2, startColor: #0a58ff, endColor: #b8ffe8, groundOpacity: 0))
  .blend(tex: audioScope(shape: ring, size: 0.3, idle: 0.7, speed: 3, fill: 0.7, endColor: #ffffff, groundOpacity: 0))
  .ripple(amount: audio(band: low, max: 0.15), scale: 3, shading: 0, speed: 10)
  .glow(intensity: 1.8, threshold: 0.4)
  .write(o0)

render(o0)
