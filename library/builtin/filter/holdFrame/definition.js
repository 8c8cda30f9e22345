import { Effect } from '../../../runtime/effect.js'
import { passThrough } from '../../common/passes.js'

export default new Effect({
  name: 'Hold Frame',
  namespace: 'filter',
  func: 'holdFrame',
  description: 'Freezes everything that comes before it, or lets it move in steps',
  tags: ['util', 'video'],
  keywords: ['time', 'freeze', 'still', 'pause', 'stop motion', 'posterize time'],
  defaultProgram: `search synth, filter

plasma()
  .holdFrame(mode: steps, frames: 20)
  .write(o0)`,

  globals: {
    at: {
      type: 'float', default: 0, min: 0, max: 60, step: 0.01, uniform: 'branchHoldAt',
      ui: {
        label: 'At', control: 'slider', category: 'time',
        hint: 'The time of the frame that is held, in seconds',
      },
    },
    mode: {
      type: 'int', default: 0, uniform: 'branchHold',
      choices: { always: 0, after: 1, before: 2, steps: 3 },
      ui: {
        label: 'Hold', control: 'dropdown', category: 'time',
        hint: 'Shows that frame always, after its time or before it, or holds every frame for a while',
      },
    },
    frames: {
      type: 'int', default: 5, min: 1, max: 60, step: 1, uniform: 'branchStep',
      ui: {
        label: 'Frames', control: 'slider', category: 'time', enabledBy: { param: 'mode', eq: 3 },
        hint: 'How many frames each step lasts',
      },
    },
  },

  passes: [passThrough],
})
