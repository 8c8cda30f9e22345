import { Effect } from '../../../src/runtime/effect.js'

// A generator draws from nothing, so it can start a chain. Save any of its files to see the change.
export default new Effect({
  name: 'My Effect',
  namespace: 'user',
  func: 'myEffect',
  description: 'Drifting terraces of colour',
  tags: ['noise'],

  // Each entry is a control, and reaches the shader as the uniform of the same name.
  globals: {
    scale: { type: 'float', default: 1.4, min: 0.2, max: 8, ui: { label: 'Scale', hint: 'Hills across the picture' } },
    terraces: { type: 'int', default: 11, min: 2, max: 40, ui: { label: 'Terraces' } },
    low: { type: 'color', default: [0.09, 0.07, 0.3], ui: { label: 'Low' } },
    high: { type: 'color', default: [1, 0.62, 0.42], ui: { label: 'High' } },
    seed: { type: 'int', default: 1, min: 1, max: 100, ui: { label: 'Seed' } },
  },

  // This runs wgsl/main.wgsl for each pixel. What it draws to outputTex leaves the node.
  passes: [
    { program: 'main', outputs: { color: 'outputTex' } },
  ],
})
