import { Effect } from '../../../runtime/effect.js'
import { ground } from '../../common/controls.js'

export default new Effect({
  name: 'Caustics',
  namespace: 'synth',
  func: 'caustics',
  description: 'The net of light on the floor of a pool',
  tags: ['noise', 'pattern'],
  keywords: ['water', 'underwater', 'pool'],

  globals: {
    scale: {
      type: 'float', default: 3.2, min: 0.5, max: 16, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'water',
        hint: 'Meshes of the net across the shorter side of the picture',
      },
    },
    focus: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'focus', limits: [0, 1],
      ui: {
        label: 'Focus', control: 'slider', category: 'water',
        hint: 'Draws the light into thinner, brighter lines',
      },
    },
    warp: {
      type: 'float', default: 0.55, min: 0, max: 1, step: 0.01, uniform: 'warp',
      ui: {
        label: 'Warp', control: 'slider', category: 'water',
        hint: 'Bends the lines',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'water',
        hint: 'Picks another pattern of the same kind',
      },
    },
    intensity: {
      type: 'float', default: 1, min: 0, max: 4, step: 0.01, uniform: 'intensity', limits: [0, null],
      ui: {
        label: 'Intensity', control: 'slider', category: 'colours',
        hint: 'The strength of the light',
      },
    },
    dispersion: {
      type: 'float', default: 0.35, min: 0, max: 1, step: 0.01, uniform: 'dispersion', limits: [0, 1],
      ui: {
        label: 'Dispersion', control: 'slider', category: 'colours',
        hint: 'Parts the light into colours at the edges of the lines',
      },
    },
    color: {
      type: 'color', default: [0.85, 1, 0.97], uniform: 'color',
      ui: {
        label: 'Light', control: 'color', category: 'colours',
        hint: 'The colour of the light',
      },
    },
    ...ground([0, 0.27, 0.42]),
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
      name: 'caustics', program: 'caustics',
      outputs: { color: 'outputTex' },
    },
  ],
})
