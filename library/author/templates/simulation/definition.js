import { Effect } from '../../../src/runtime/effect.js'

// A simulation works each frame out from the last. Its state outlives a save, so change the rules as it runs.
export default new Effect({
  name: 'My Effect',
  namespace: 'user',
  func: 'myEffect',
  description: 'Two chemicals that grow into coral',
  tags: ['sim'],

  globals: {
    feed: { type: 'float', default: 0.054, min: 0.01, max: 0.09, step: 0.001, ui: { label: 'Feed' } },
    decay: { type: 'float', default: 0.062, min: 0.045, max: 0.07, step: 0.0005, ui: { label: 'Decay' } },
    steps: { type: 'int', default: 12, min: 1, max: 32, ui: { label: 'Speed', hint: 'Steps in each frame' } },
    tint: { type: 'color', default: [1, 0.5, 0.42], ui: { label: 'Tint' } },
    // A button is true for one frame.
    resetState: { type: 'boolean', default: false, ui: { label: 'State', control: 'button', buttonLabel: 'Reseed' } },
  },

  // A pass can read and write a texture named global_…: it reads what was last written.
  // With "state" in its name, that carries over from frame to frame. It starts as zeros.
  textures: {
    global_myEffect_state: { width: '25%', height: '25%', format: 'rgba16f' },
  },

  passes: [
    { program: 'step', repeat: 'steps', inputs: { stateTex: 'global_myEffect_state' }, outputs: { color: 'global_myEffect_state' } },
    { program: 'show', inputs: { stateTex: 'global_myEffect_state' }, outputs: { color: 'outputTex' } },
  ],
})
