import { Effect } from '../../../runtime/effect.js'
import { drawing, feather, path } from '../../common/paths.js'

const stroked = { param: 'strokeWidth', gt: 0 }

export default new Effect({
  name: 'Path',
  namespace: 'synth',
  func: 'bezierPath',
  description: 'Shapes that you draw with the pen, filled and stroked on a transparent ground',
  tags: ['geometric'],
  keywords: ['pen', 'bezier', 'spline', 'vector', 'draw', 'outline', 'stroke', 'trim', 'matte', 'write on'],

  globals: {
    path,
    feather,
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'fill',
        hint: 'The colour inside the closed shapes',
      },
    },
    opacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'opacity', limits: [0, 1],
      ui: {
        label: 'Opacity', control: 'slider', category: 'fill',
        hint: '0 leaves only the stroke',
      },
    },
    strokeWidth: {
      type: 'float', default: 0, min: 0, max: 10, step: 0.05, uniform: 'strokeWidth', limits: [0, null],
      ui: {
        label: 'Width', control: 'slider', category: 'stroke',
        hint: 'The width of the line, in percent of the shorter side; 0 draws none',
      },
    },
    strokeColor: {
      type: 'color', default: [1, 0.6, 0.1], uniform: 'strokeColor',
      ui: {
        label: 'Colour', control: 'color', category: 'stroke',
        hint: 'The colour of the line',
        enabledBy: stroked,
      },
    },
    strokeOpacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'strokeOpacity', limits: [0, 1],
      ui: {
        label: 'Opacity', control: 'slider', category: 'stroke',
        hint: '0 is transparent and 1 is solid',
        enabledBy: stroked,
      },
    },
    corners: {
      type: 'int', default: 0, choices: { round: 0, sharp: 1 }, uniform: 'corners',
      ui: {
        label: 'Corners', control: 'dropdown', category: 'stroke',
        hint: 'Rounds the corners and the ends, or keeps them sharp',
        enabledBy: stroked,
      },
    },
    trimStart: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.001, uniform: 'trimStart', limits: [0, 1],
      ui: {
        label: 'Trim start', control: 'slider', category: 'stroke',
        hint: 'Where the line begins, as a share of the length of each shape',
        enabledBy: stroked,
      },
    },
    trimEnd: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.001, uniform: 'trimEnd', limits: [0, 1],
      ui: {
        label: 'Trim end', control: 'slider', category: 'stroke',
        hint: 'Where the line ends; key it from 0 to 1 to draw the line on',
        enabledBy: stroked,
      },
    },
    trimOffset: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.001, uniform: 'trimOffset',
      ui: {
        label: 'Trim offset', control: 'slider', category: 'stroke',
        hint: 'Slides the trimmed line along each shape; 1 is a whole lap',
        enabledBy: stroked,
      },
    },
  },

  textures: drawing.textures,
  passes: drawing.passes('bezierPath'),
})
