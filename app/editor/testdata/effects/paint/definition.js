export default {
  name: 'Paint', namespace: 'user', func: 'paint', description: 'Fills the picture with one colour',
  globals: {
    red: { type: 'float', default: 1, min: 0, max: 1, uniform: 'red' },
  },
  passes: [{ program: 'paint', outputs: { color: 'outputTex' } }],
}
