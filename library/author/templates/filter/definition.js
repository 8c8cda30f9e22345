import { Effect } from '../../../src/runtime/effect.js'

// A filter changes the picture that is wired to it. Save any of its files to see the change.
export default new Effect({
  name: 'My Effect',
  namespace: 'user',
  func: 'myEffect',
  description: 'Prints the picture as a screen of dots',
  tags: ['pattern'],

  // Each entry is a control, and reaches the shader as the uniform of the same name.
  // Add one here and to the struct in wgsl/main.wgsl; the values that you have tuned stay.
  globals: {
    dots: { type: 'float', default: 40, min: 8, max: 200, ui: { label: 'Dots', hint: 'How many fit the shorter side' } },
    shape: { type: 'int', default: 0, choices: { round: 0, square: 1 }, ui: { label: 'Shape' } },
    ground: { type: 'color', default: [0.05, 0.04, 0.1], ui: { label: 'Ground' } },
    amount: { type: 'float', default: 1, min: 0, max: 1, ui: { label: 'Amount' } },
  },

  // In inputs, the key is the shader's name for a texture. The value 'inputTex' is the node's input.
  passes: [
    { program: 'main', inputs: { inputTex: 'inputTex' }, outputs: { color: 'outputTex' } },
  ],
})
