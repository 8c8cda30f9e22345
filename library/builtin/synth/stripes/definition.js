import { Effect } from '../../../runtime/effect.js'
import { center, ground } from '../../common/controls.js'

export default new Effect({
  name: 'Stripes',
  namespace: 'synth',
  func: 'stripes',
  description: 'Straight or wavy stripes, rings, rays or a spiral',
  tags: ['pattern', 'geometric'],
  keywords: ['lines', 'bars', 'rings', 'sunburst'],

  globals: {
    shape: {
      type: 'int', default: 0, uniform: 'shape', define: 'SHAPE',
      choices: { lines: 0, rings: 1, rays: 2, spiral: 3 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'pattern',
        hint: 'Parallel lines, circles about the centre, wedges from it, or one winding line',
      },
    },
    scale: {
      type: 'float', default: 8, min: 1, max: 60, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'pattern',
        hint: 'Stripes across the shorter side of the picture',
      },
    },
    thickness: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'thickness', limits: [0, 1],
      ui: {
        label: 'Thickness', control: 'slider', category: 'pattern',
        hint: 'The share of the picture that the stripes cover',
      },
    },
    softness: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'softness', limits: [0, 1],
      ui: {
        label: 'Softness', control: 'slider', category: 'pattern',
        hint: 'Blurs the edges of the stripes',
      },
    },
    wave: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'wave',
      ui: {
        label: 'Wave', control: 'slider', category: 'waves',
        hint: 'Bends the stripes from side to side',
      },
    },
    waveCount: {
      type: 'int', default: 6, min: 1, max: 32, step: 1, uniform: 'waveCount', limits: [1, null],
      ui: {
        label: 'Count', control: 'slider', category: 'waves',
        hint: 'Bends across the shorter side, or around the centre',
        enabledBy: { param: 'wave', gt: 0 },
      },
    },
    zigzag: {
      type: 'boolean', default: false, uniform: 'zigzag',
      ui: {
        label: 'Zigzag', control: 'checkbox', category: 'waves',
        hint: 'Makes the bends sharp',
        enabledBy: { param: 'wave', gt: 0 },
      },
    },
    angle: {
      type: 'float', default: 45, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'placement',
        hint: 'Turns the pattern anticlockwise, in degrees',
        enabledBy: { or: [{ param: 'shape', neq: 1 }, { param: 'wave', gt: 0 }] },
      },
    },
    ...center,
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'colours',
        hint: 'The colour of the stripes',
      },
    },
    ...ground([0, 0, 0]),
    speed: {
      type: 'int', default: 1, min: -16, max: 16, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Stripes that pass in each loop',
      },
    },
  },

  handles: [
    { kind: 'point', at: ['centerX', 'centerY'] },
    { kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle' },
  ],

  passes: [
    {
      name: 'stripes', program: 'stripes',
      outputs: { color: 'outputTex' },
    },
  ],
})
