export default {
  name: 'Turn', namespace: 'user', func: 'turn', description: 'Makes red green, green blue and blue red',
  globals: {
    gain: { type: 'float', default: 1, min: 0, max: 1, step: 0.1, uniform: 'gain' },
  },
  passes: [{ program: 'turn', inputs: { inputTex: 'inputTex' }, outputs: { color: 'outputTex' } }],
}
