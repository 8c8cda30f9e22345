import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Film Grain',
  namespace: 'filter',
  func: 'filmGrain',
  description: 'The fine, restless grain of film',
  tags: ['noise', 'lens'],
  keywords: ['add noise', 'analogue', 'iso'],

  globals: {
    amount: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'grain',
        hint: 'The strength of the grain; 0 leaves the input as it is',
      },
    },
    size: {
      type: 'float', default: 0.25, min: 0.05, max: 3, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'grain',
        hint: 'The width of a grain, in percent of the shorter side',
      },
    },
    saturation: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'saturation',
      ui: {
        label: 'Saturation', control: 'slider', category: 'grain',
        hint: 'How much the grain differs between colours',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'grain',
        hint: 'Picks another pattern of the same kind',
      },
    },
    rate: {
      type: 'int', default: 240, min: 0, max: 600, step: 1, uniform: 'rate', limits: [0, null],
      ui: {
        label: 'Rate', control: 'slider', category: 'motion',
        hint: 'Fresh patterns in each loop; 0 holds still',
      },
    },
  },

  passes: [
    {
      name: 'filmGrain', program: 'filmGrain',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
