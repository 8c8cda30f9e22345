import { Effect } from '../../../runtime/effect.js'
import { passThrough } from '../../common/passes.js'

export default new Effect({
  name: 'Retime',
  namespace: 'filter',
  func: 'retime',
  description: 'Shifts, slows, hurries or reverses everything that comes before it',
  tags: ['util', 'video'],
  keywords: ['time', 'offset', 'speed', 'slow motion', 'remap', 'shift'],
  defaultProgram: `search synth, filter

plasma()
  .retime(speed: 2)
  .write(o0)`,

  globals: {
    delay: {
      type: 'float', default: 0, min: -10, max: 10, step: 0.01, uniform: 'branchDelay',
      ui: {
        label: 'Delay', control: 'slider', category: 'time',
        hint: 'How many seconds later everything happens; below 0 it happens sooner',
      },
    },
    speed: {
      type: 'float', default: 1, min: -4, max: 4, step: 0.01, uniform: 'branchSpeed',
      ui: {
        label: 'Speed', control: 'slider', category: 'time',
        hint: 'How fast time passes; below 0 it runs backwards',
      },
    },
    start: {
      type: 'float', default: 0, min: 0, max: 60, step: 0.01, uniform: 'branchTime',
      ui: {
        label: 'Start', control: 'slider', category: 'time',
        hint: 'The second that is shown when the delay ends; with a speed of 0, key it to remap time',
      },
    },
  },

  passes: [passThrough],
})
