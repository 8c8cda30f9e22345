import { Effect } from '../../../runtime/effect.js'
import { ground } from '../../common/controls.js'

export default new Effect({
  name: 'Hex Tiles',
  namespace: 'synth',
  func: 'hexTiles',
  description: 'A honeycomb of shimmering tiles, outlines or stacked cubes',
  tags: ['pattern', 'geometric', 'tiling'],
  keywords: ['hexagons', 'honeycomb'],

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style',
      choices: { bevelled: 0, flat: 1, nested: 2, cubes: 3 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'pattern',
        hint: 'Tiles with sloping rims, plain tiles, hexagons within hexagons, or three shaded faces',
      },
    },
    scale: {
      type: 'float', default: 7, min: 1, max: 60, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Tiles across the shorter side of the picture',
      },
    },
    gap: {
      type: 'float', default: 0.06, min: 0, max: 0.9, step: 0.01, uniform: 'gap', limits: [0, 1],
      ui: {
        label: 'Gap', control: 'slider', category: 'pattern',
        hint: 'The space between tiles, as a fraction of a tile',
      },
    },
    variation: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'variation', limits: [0, 1],
      ui: {
        label: 'Variation', control: 'slider', category: 'pattern',
        hint: 'How much the tiles differ in brightness',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'pattern',
        hint: 'Turns the pattern anticlockwise, in degrees',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'pattern',
        hint: 'Picks another pattern of the same kind',
        enabledBy: { param: 'variation', gt: 0 },
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'colours',
        hint: 'The colour of the brightest tiles',
      },
    },
    ...ground([0, 0, 0]),
    speed: {
      type: 'int', default: 1, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Times that each tile brightens and dims in each loop',
        enabledBy: { param: 'variation', gt: 0 },
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  passes: [
    {
      name: 'hexTiles', program: 'hexTiles',
      outputs: { color: 'outputTex' },
    },
  ],
})
