import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Test Card',
  namespace: 'synth',
  func: 'testCard',
  description: 'Colour bars, grey steps and grids, for checking a screen or a filter',
  tags: ['util', 'pattern', 'video'],
  keywords: ['colour bars', 'test pattern', 'calibration', 'grid'],

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style', define: 'STYLE',
      choices: { card: 0, bars: 1, coordinates: 2, zonePlate: 3 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'card',
        hint: 'A full card, colour bars over greys, a grid with X in red and Y in green, or ever finer rings',
      },
    },
    scale: {
      type: 'int', default: 12, min: 4, max: 40, step: 1, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'card',
        hint: 'Grid squares across the shorter side of the picture',
        enabledBy: { param: 'style', in: [0, 2] },
      },
    },
    level: {
      type: 'float', default: 0.75, min: 0, max: 1, step: 0.01, uniform: 'level', limits: [0, 1],
      ui: {
        label: 'Level', control: 'slider', category: 'card',
        hint: 'The brightness of the colour bars',
        enabledBy: { param: 'style', lt: 2 },
      },
    },
    speed: {
      type: 'int', default: 1, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Crossings of the marker, or rings that pass, in each loop',
        enabledBy: { param: 'style', neq: 2 },
      },
    },
  },

  passes: [
    {
      name: 'testCard', program: 'testCard',
      outputs: { color: 'outputTex' },
    },
  ],
})
