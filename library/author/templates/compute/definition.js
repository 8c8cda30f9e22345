import { Effect } from '../../../src/runtime/effect.js'

// In a compute shader, neighbouring pixels can share their work. Save any file here to see the change.
export default new Effect({
  name: 'My Effect',
  namespace: 'user',
  func: 'myEffect',
  description: 'Sorts the pixels of each small tile by lightness',
  tags: ['pixel'],

  // Each entry is a control, and reaches the shader as the uniform of the same name.
  globals: {
    amount: { type: 'float', default: 1, min: 0, max: 1, ui: { label: 'Amount' } },
    relief: { type: 'float', default: 0.45, min: 0, max: 1, ui: { label: 'Relief', hint: 'Shades each tile from its darkest pixel to its lightest' } },
  },

  // The pass computes because its shader has a @compute function. It gets a workgroup for each 8×8 pixels.
  passes: [
    { program: 'main', inputs: { inputTex: 'inputTex' }, outputs: { color: 'outputTex' } },
  ],
})
