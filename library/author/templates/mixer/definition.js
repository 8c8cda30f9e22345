import { Effect } from '../../../src/runtime/effect.js'

// A mixer joins two pictures. Save any of its files to see the change.
export default new Effect({
  name: 'My Effect',
  namespace: 'user',
  func: 'myEffect',
  description: 'Burns through one picture to another',
  tags: ['blend'],

  // A surface is an input port. Each other entry is a control, and the uniform of the same name.
  globals: {
    tex: { type: 'surface', default: 'none', ui: { label: 'Second picture' } },
    amount: { type: 'float', default: 0.5, min: 0, max: 1, ui: { label: 'Amount', hint: 'How much of the second picture shows' } },
    scale: { type: 'float', default: 1.5, min: 0.2, max: 10, ui: { label: 'Scale' } },
    ember: { type: 'color', default: [1, 0.5, 0.15], ui: { label: 'Ember' } },
  },

  // In inputs, the key is the shader's name for a texture, and the value a port.
  passes: [
    { program: 'main', inputs: { inputTex: 'inputTex', tex: 'tex' }, outputs: { color: 'outputTex' } },
  ],
})
