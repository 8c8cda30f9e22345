import { Effect } from '../../../runtime/effect.js'
import { center } from '../../common/controls.js'

export default new Effect({
  name: 'Shape',
  namespace: 'synth',
  func: 'sdfShape',
  description: 'An antialiased circle, box, polygon or star on a transparent ground',
  tags: ['geometric'],
  keywords: ['circle', 'rectangle', 'square', 'ellipse', 'polygon', 'star', 'triangle'],

  globals: {
    shape: {
      type: 'int', default: 3, uniform: 'shape', define: 'SHAPE',
      choices: { circle: 0, box: 1, polygon: 2, star: 3 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'form',
        hint: 'The figure to draw',
      },
    },
    size: {
      type: 'float', default: 0.7, min: 0, max: 2, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'form',
        hint: '1 spans the shorter side of the picture',
      },
    },
    sides: {
      type: 'int', default: 5, min: 3, max: 32, step: 1, uniform: 'sides', limits: [3, null],
      ui: {
        label: 'Sides', control: 'slider', category: 'form',
        hint: 'The sides of a polygon, or the points of a star',
        enabledBy: { param: 'shape', in: [2, 3] },
      },
    },
    inset: {
      type: 'float', default: 0.5, min: 0, max: 0.95, step: 0.01, uniform: 'inset',
      ui: {
        label: 'Inset', control: 'slider', category: 'form',
        hint: 'How deep the notches of a star go',
        enabledBy: { param: 'shape', eq: 3 },
      },
    },
    stretch: {
      type: 'float', default: 0, min: 0, max: 2, step: 0.01, uniform: 'stretch',
      ui: {
        label: 'Stretch', control: 'slider', category: 'form',
        hint: 'Length added to make a capsule or an oblong',
        enabledBy: { param: 'shape', in: [0, 1] },
      },
    },
    rounding: {
      type: 'float', default: 0.15, min: 0, max: 1, step: 0.01, uniform: 'rounding',
      ui: {
        label: 'Rounding', control: 'slider', category: 'form',
        hint: 'Rounds the corners; 1 makes a circle',
        enabledBy: { param: 'shape', neq: 0 },
      },
    },
    ...center,
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'placement',
        hint: 'Turns the shape anticlockwise, in degrees',
        enabledBy: { or: [{ param: 'shape', neq: 0 }, { param: 'stretch', gt: 0 }] },
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'paint',
        hint: 'The colour of the shape',
      },
    },
    opacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'opacity', limits: [0, 1],
      ui: {
        label: 'Opacity', control: 'slider', category: 'paint',
        hint: '0 is transparent and 1 is solid',
      },
    },
    outline: {
      type: 'float', default: 0, min: 0, max: 25, step: 0.05, uniform: 'outline',
      ui: {
        label: 'Outline', control: 'slider', category: 'paint',
        hint: 'The width of the line, in percent of the shorter side; 0 fills the shape',
      },
    },
    feather: {
      type: 'float', default: 0, min: 0, max: 50, step: 0.1, uniform: 'feather',
      ui: {
        label: 'Feather', control: 'slider', category: 'paint',
        hint: 'The width of the soft edge, in percent of the shorter side',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Spin', control: 'slider', category: 'motion',
        hint: 'Steps in each loop; a step turns the shape until it looks the same again',
        enabledBy: { or: [{ param: 'shape', neq: 0 }, { param: 'stretch', gt: 0 }] },
      },
    },
  },

  handles: [
    { kind: 'radius', at: ['centerX', 'centerY'], size: 'size', scale: 0.5 },
    { kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle' },
  ],

  passes: [
    {
      name: 'sdfShape', program: 'sdfShape',
      outputs: { color: 'outputTex' },
    },
  ],
})
