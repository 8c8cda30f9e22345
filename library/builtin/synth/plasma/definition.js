import { Effect } from '../../../runtime/effect.js'
import { colorCycle } from '../../common/controls.js'

export default new Effect({
  name: 'Plasma',
  namespace: 'synth',
  func: 'plasma',
  description: 'Interfering waves in flowing bands of colour',
  tags: ['pattern', 'color'],
  keywords: ['demoscene', 'psychedelic'],

  globals: {
    scale: {
      type: 'float', default: 1.5, min: 0.1, max: 8, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Waves across the shorter side of the picture',
      },
    },
    warp: {
      type: 'float', default: 0.8, min: 0, max: 2, step: 0.01, uniform: 'warp',
      ui: {
        label: 'Warp', control: 'slider', category: 'pattern',
        hint: 'Bends the waves into folds',
      },
    },
    spread: {
      type: 'float', default: 1, min: 0.1, max: 6, step: 0.01, uniform: 'spread',
      ui: {
        label: 'Spread', control: 'slider', category: 'pattern',
        hint: 'Rounds of colour between the troughs and the crests',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'pattern',
        hint: 'Picks another pattern of the same kind',
      },
    },
    ...colorCycle({
      dark: [0.1, 0.04, 0.3],
      rising: [0.93, 0.2, 0.45],
      light: [1, 0.85, 0.55],
      falling: [0.1, 0.6, 0.78],
    }),
    speed: {
      type: 'int', default: 1, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Cycles of change in each loop; 0 holds still',
      },
    },
  },

  passes: [
    {
      name: 'plasma', program: 'plasma',
      outputs: { color: 'outputTex' },
    },
  ],
})
