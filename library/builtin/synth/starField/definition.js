import { Effect } from '../../../runtime/effect.js'
import { ground } from '../../common/controls.js'

export default new Effect({
  name: 'Star Field',
  namespace: 'synth',
  func: 'starField',
  description: 'A flight through twinkling stars',
  tags: ['pattern', 'noise'],
  keywords: ['stars', 'space', 'hyperspace'],

  globals: {
    density: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'density',
      ui: {
        label: 'Density', control: 'slider', category: 'stars',
        hint: 'How crowded the sky is',
      },
    },
    size: {
      type: 'float', default: 1, min: 0.2, max: 2.5, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'stars',
        hint: 'The size of the stars',
      },
    },
    layers: {
      type: 'int', default: 5, min: 2, max: 12, step: 1, uniform: 'layers',
      ui: {
        label: 'Layers', control: 'slider', category: 'stars',
        hint: 'Sheets of stars from near to far; each adds to the cost',
      },
    },
    spikes: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'spikes',
      ui: {
        label: 'Spikes', control: 'slider', category: 'stars',
        hint: 'The cross of light on bright stars',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'stars',
        hint: 'Picks another pattern of the same kind',
      },
    },
    variety: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'variety', limits: [0, 1],
      ui: {
        label: 'Variety', control: 'slider', category: 'colours',
        hint: 'How far the stars range from orange to blue',
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Tint', control: 'color', category: 'colours',
        hint: 'Colours the starlight',
      },
    },
    ...ground([0.01, 0.015, 0.05]),
    speed: {
      type: 'int', default: 1, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'travel', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Flights from the furthest stars to the nearest in each loop; 0 holds still',
      },
    },
    twinkle: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'twinkle', limits: [0, 1],
      ui: {
        label: 'Twinkle', control: 'slider', category: 'motion',
        hint: 'How much the stars flicker',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'motion',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'motion',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
  },

  handles: [{ kind: 'point', at: ['centerX', 'centerY'] }],

  passes: [
    {
      name: 'starField', program: 'starField',
      uniforms: { travel: 'time' },
      outputs: { color: 'outputTex' },
    },
  ],
})
