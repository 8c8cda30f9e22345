import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Colour Ramp',
  namespace: 'synth',
  func: 'colorRamp',
  description: 'A linear, radial or conic gradient',
  tags: ['color'],
  keywords: ['gradient', 'linear gradient', 'radial gradient'],

  globals: {
    shape: {
      type: 'int', default: 0, uniform: 'shape', define: 'SHAPE',
      choices: { linear: 0, radial: 1, conic: 2 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'layout',
        hint: 'Along a line, out from the centre, or around it',
      },
    },
    angle: {
      type: 'float', default: 90, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'layout',
        hint: 'The direction of a linear ramp, or where a conic one starts',
        enabledBy: { param: 'shape', neq: 1 },
      },
    },
    size: {
      type: 'float', default: 1, min: 0.02, max: 2, step: 0.01, uniform: 'size', limits: [0.001, null],
      ui: {
        label: 'Size', control: 'slider', category: 'layout',
        hint: 'The length of the ramp; 1 spans the picture, or one full turn',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'layout',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'layout',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
    extend: {
      type: 'int', default: 0, uniform: 'extend',
      choices: { hold: 0, repeat: 1, mirror: 2 },
      ui: {
        label: 'Extend', control: 'dropdown', category: 'layout',
        hint: 'What lies beyond the ends of the ramp',
      },
    },
    startColor: {
      type: 'color', default: [1, 0.76, 0.42], uniform: 'startColor',
      requires: { not: 'gradient' },
      ui: {
        label: 'Start', control: 'color', category: 'colours',
        hint: 'The colour at the start of the ramp',
      },
    },
    useMiddle: {
      type: 'boolean', default: true, uniform: 'useMiddle',
      requires: { not: 'gradient' },
      ui: {
        label: 'Three colours', control: 'checkbox', category: 'colours',
        hint: 'Passes through a third colour on the way',
      },
    },
    middleColor: {
      type: 'color', default: [0.86, 0.25, 0.45], uniform: 'middleColor',
      requires: { not: 'gradient' },
      ui: {
        label: 'Middle', control: 'color', category: 'colours',
        hint: 'The colour at the midpoint',
        enabledBy: 'useMiddle',
      },
    },
    endColor: {
      type: 'color', default: [0.09, 0.07, 0.3], uniform: 'endColor',
      requires: { not: 'gradient' },
      ui: {
        label: 'End', control: 'color', category: 'colours',
        hint: 'The colour at the end of the ramp',
      },
    },
    midpoint: {
      type: 'float', default: 0.4, min: 0.05, max: 0.95, step: 0.01, uniform: 'midpoint', limits: [0.001, 0.999],
      requires: { not: 'gradient' },
      ui: {
        label: 'Midpoint', control: 'slider', category: 'colours',
        hint: 'Where the ramp is halfway through its colours',
      },
    },
    startOpacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'startOpacity', limits: [0, 1],
      requires: { not: 'gradient' },
      ui: {
        label: 'Start opacity', control: 'slider', category: 'colours',
        hint: 'The opacity at the start of the ramp',
      },
    },
    endOpacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'endOpacity', limits: [0, 1],
      requires: { not: 'gradient' },
      ui: {
        label: 'End opacity', control: 'slider', category: 'colours',
        hint: 'The opacity at the end of the ramp',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Cycles that the pattern travels in each loop',
        enabledBy: { param: 'extend', neq: 0 },
      },
    },
    gradient: {
      type: 'gradient', default: [],
      initial: [[0, '#ffc26b'], [0.4, '#db4073'], [1, '#17124d']],
      ui: {
        label: 'Gradient', control: 'gradient', category: 'colours',
        hint: 'The colours from the start of the ramp to its end',
      },
    },
  },

  handles: [
    {
      kind: 'line', at: ['centerX', 'centerY'], angle: 'angle', size: 'size', measure: 'across',
      enabledBy: { param: 'shape', eq: 0 },
    },
    {
      kind: 'radius', at: ['centerX', 'centerY'], size: 'size', scale: 0.5, measure: 'diagonal',
      enabledBy: { param: 'shape', eq: 1 },
    },
    { kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle', enabledBy: { param: 'shape', eq: 2 } },
  ],

  textures: {
    stops: { width: 2048, height: 1 },
  },

  passes: [
    {
      name: 'stops', program: 'stops',
      inputs: { gradient: 'gradient' },
      outputs: { color: 'stops' },
    },
    {
      name: 'colorRamp', program: 'colorRamp',
      inputs: { stops: 'stops' },
      outputs: { color: 'outputTex' },
    },
  ],
})
