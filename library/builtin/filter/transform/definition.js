import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Transform',
  namespace: 'filter',
  func: 'transform',
  description: 'Moves, scales, turns, skews and flips a picture',
  tags: ['transform'],
  keywords: ['move', 'scale', 'rotate', 'position', 'zoom', 'resize', 'flip', 'translate', 'pan'],

  globals: {
    moveX: {
      type: 'float', default: 0, min: -200, max: 200, step: 0.1, uniform: 'moveX',
      ui: {
        label: 'Move X', control: 'slider', category: 'placement',
        hint: 'How far the picture moves right, in percent of the shorter side',
      },
    },
    moveY: {
      type: 'float', default: 0, min: -200, max: 200, step: 0.1, uniform: 'moveY',
      ui: {
        label: 'Move Y', control: 'slider', category: 'placement',
        hint: 'How far the picture moves up, in percent of the shorter side',
      },
    },
    zoom: {
      type: 'float', default: 1, min: 0.1, max: 10, step: 0.01, uniform: 'zoom',
      ui: {
        label: 'Zoom', control: 'slider', category: 'placement',
        hint: 'Magnifies the input',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'placement',
        hint: 'Turns the picture anticlockwise, in degrees',
      },
    },
    edges: {
      type: 'int', default: 3, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'placement',
        hint: 'What lies beyond the edges of the input',
      },
    },
    stretch: {
      type: 'float', default: 1, min: 0.1, max: 10, step: 0.01, uniform: 'stretch',
      ui: {
        label: 'Stretch', control: 'slider', category: 'shape',
        hint: 'Multiplies the width alone',
      },
    },
    skew: {
      type: 'float', default: 0, min: -75, max: 75, step: 1, uniform: 'skew', limits: [-89, 89],
      ui: {
        label: 'Skew', control: 'slider', category: 'shape',
        hint: 'Leans the picture to the right, in degrees',
      },
    },
    flipX: {
      type: 'boolean', default: false, uniform: 'flipX',
      ui: {
        label: 'Flip X', control: 'checkbox', category: 'shape',
        hint: 'Swaps left and right',
      },
    },
    flipY: {
      type: 'boolean', default: false, uniform: 'flipY',
      ui: {
        label: 'Flip Y', control: 'checkbox', category: 'shape',
        hint: 'Swaps top and bottom',
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'pivot',
        hint: 'From the left edge at -1 to the right edge at 1',
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'pivot',
        hint: 'From the bottom edge at -1 to the top edge at 1',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Spin', control: 'slider', category: 'motion',
        hint: 'Turns in each loop',
      },
    },
  },

  handles: [
    {
      kind: 'box', warps: true, only: true, move: ['moveX', 'moveY'], at: ['centerX', 'centerY'], size: 'zoom',
      angle: 'angle', spin: 'speed', stretch: 'stretch', skew: 'skew', flipX: 'flipX', flipY: 'flipY',
    },
  ],

  passes: [
    {
      name: 'transform', program: 'transform',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
