import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Frame Delay',
  namespace: 'filter',
  func: 'frameDelay',
  description: 'Shows its input as it was some frames ago',
  tags: ['util', 'video'],
  keywords: ['time', 'late', 'lag', 'buffer', 'previous'],
  defaultProgram: `search synth, filter

plasma()
  .frameDelay(frames: 5)
  .write(o0)`,

  globals: {
    frames: {
      type: 'int', default: 5, min: 0, max: 120, limits: [0, 600], step: 1, uniform: 'historyStep',
      ui: {
        label: 'Frames', control: 'slider', category: 'time',
        hint: 'How many frames late the picture is',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'time',
        hint: 'Mixes from the present frame to the late one',
      },
    },
  },

  passes: [
    {
      name: 'frameDelay', program: 'frameDelay',
      inputs: { inputTex: 'inputTex', past: 'pastTex1' },
      outputs: { color: 'outputTex' },
    },
  ],
})
