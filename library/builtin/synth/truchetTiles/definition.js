import { Effect } from '../../../runtime/effect.js'
import { ground } from '../../common/controls.js'

export default new Effect({
  name: 'Truchet Tiles',
  namespace: 'synth',
  func: 'truchetTiles',
  description: 'Randomly turned tiles that join into winding paths and mazes',
  tags: ['pattern', 'geometric', 'tiling'],
  keywords: ['maze', 'labyrinth'],

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style', define: 'STYLE',
      choices: { arcs: 0, maze: 1, islands: 2, triangles: 3 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'pattern',
        hint: 'Curved paths, diagonal walls, the regions between curved paths, or half-filled squares',
      },
    },
    scale: {
      type: 'float', default: 7, min: 1, max: 60, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Tiles across the shorter side of the picture',
      },
    },
    thickness: {
      type: 'float', default: 0.34, min: 0.02, max: 0.42, step: 0.01, uniform: 'thickness',
      ui: {
        label: 'Thickness', control: 'slider', category: 'pattern',
        hint: 'The width of a path, as a fraction of a tile',
        enabledBy: { param: 'style', lt: 2 },
      },
    },
    strands: {
      type: 'int', default: 2, min: 1, max: 5, step: 1, uniform: 'strands',
      ui: {
        label: 'Strands', control: 'slider', category: 'pattern',
        hint: 'Parallel lines in each path',
        enabledBy: { param: 'style', lt: 2 },
      },
    },
    bias: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'bias',
      ui: {
        label: 'Bias', control: 'slider', category: 'pattern',
        hint: 'The share of tiles that are turned; 0 and 1 are orderly',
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
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'colours',
        hint: 'The colour of the paths',
      },
    },
    ...ground([0, 0, 0]),
    pulse: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'pulse', limits: [0, 1],
      ui: {
        label: 'Pulse', control: 'slider', category: 'motion',
        hint: 'The depth of the waves of light that run along the paths',
        enabledBy: { param: 'style', eq: 0 },
      },
    },
    speed: {
      type: 'int', default: 2, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Waves that pass in each loop',
        enabledBy: { and: [{ param: 'style', eq: 0 }, { param: 'pulse', gt: 0 }] },
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  passes: [
    {
      name: 'truchetTiles', program: 'truchetTiles',
      outputs: { color: 'outputTex' },
    },
  ],
})
