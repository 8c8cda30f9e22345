import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Turbulence',
  namespace: 'filter',
  func: 'turbulence',
  description: 'Warps a picture with evolving noise',
  tags: ['distort', 'noise'],
  keywords: ['warp', 'turbulent displace', 'heat haze', 'wobble'],

  globals: {
    amount: {
      type: 'float', default: 4, min: 0, max: 40, step: 0.1, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'warp',
        hint: 'How far pixels move, in percent of the shorter side',
      },
    },
    scale: {
      type: 'float', default: 2, min: 0.2, max: 20, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'warp',
        hint: 'Eddies across the shorter side of the picture',
      },
    },
    octaves: {
      type: 'int', default: 3, min: 1, max: 8, step: 1, uniform: 'octaves',
      ui: {
        label: 'Octaves', control: 'slider', category: 'warp',
        hint: 'Layers of ever finer eddies; each adds to the cost',
      },
    },
    roughness: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'roughness',
      ui: {
        label: 'Roughness', control: 'slider', category: 'warp',
        hint: 'The strength of each layer against the one before',
        enabledBy: { param: 'octaves', gt: 1 },
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'warp',
        hint: 'Picks another pattern of the same kind',
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'warp',
        hint: 'What lies beyond the edges of the input',
      },
    },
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
      name: 'turbulence', program: 'turbulence',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
