import { Effect } from '../../../runtime/effect.js'
import { center } from '../../common/controls.js'

export default new Effect({
  name: 'Polar Wrap',
  namespace: 'filter',
  func: 'polarWrap',
  description: 'Wraps a picture into a disc or an endless tunnel, or unwraps one',
  tags: ['distort', 'transform', 'geometric'],
  keywords: ['polar coordinates', 'tiny planet', 'tunnel'],

  globals: {
    mode: {
      type: 'int', default: 0, uniform: 'mode', define: 'MODE',
      choices: { disc: 0, tunnel: 1, unwrap: 2 },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'wrap',
        hint: 'Bends the picture round a centre, repeats it inward for ever, or lays a disc out flat',
      },
    },
    repeats: {
      type: 'int', default: 1, min: 1, max: 16, step: 1, uniform: 'repeats', limits: [1, null],
      ui: {
        label: 'Repeats', control: 'slider', category: 'wrap',
        hint: 'Copies around the circle',
        enabledBy: { param: 'mode', neq: 2 },
      },
    },
    edges: {
      type: 'int', default: 0, uniform: 'edges',
      choices: { mirror: 0, repeat: 2 },
      ui: {
        label: 'Joins', control: 'dropdown', category: 'wrap',
        hint: 'Reflects every other copy so that no join shows, or sets copies end to end',
      },
    },
    size: {
      type: 'float', default: 1, min: 0.1, max: 3, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'wrap',
        hint: 'The width of the disc; 1 spans the shorter side of the picture',
      },
    },
    invert: {
      type: 'boolean', default: false, uniform: 'invert',
      ui: {
        label: 'Inside out', control: 'checkbox', category: 'wrap',
        hint: 'Puts the top of the picture at the centre',
      },
    },
    cutOut: {
      type: 'boolean', default: false, uniform: 'cutOut',
      ui: {
        label: 'Cut out', control: 'checkbox', category: 'wrap',
        hint: 'Makes what lies outside the disc transparent',
        enabledBy: { param: 'mode', neq: 2 },
      },
    },
    ...center,
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'placement',
        hint: 'Turns the circle anticlockwise, in degrees',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Pairs of copies that flow outward in each loop',
      },
    },
  },

  handles: [
    { kind: 'radius', at: ['centerX', 'centerY'], size: 'size', scale: 0.5 },
    { kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle', zero: -90 },
  ],

  passes: [
    {
      name: 'polarWrap', program: 'polarWrap',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
