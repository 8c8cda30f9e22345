import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Wipe',
  namespace: 'mixer',
  func: 'wipe',
  description: 'A transition to a second picture: line, iris, clock, blinds, dissolve or fade',
  tags: ['blend', 'video'],
  keywords: ['transition', 'dissolve', 'fade', 'iris', 'reveal'],

  globals: {
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Next', category: 'transition',
        hint: 'The picture that is revealed',
      },
    },
    progress: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.005, uniform: 'progress',
      ui: {
        label: 'Progress', control: 'slider', category: 'transition',
        hint: 'From the input at 0 to the next picture at 1',
      },
    },
    softness: {
      type: 'float', default: 0.05, min: 0, max: 1, step: 0.01, uniform: 'softness',
      ui: {
        label: 'Softness', control: 'slider', category: 'transition',
        hint: 'The width of the front, as a share of its whole journey',
        enabledBy: { param: 'shape', neq: 8 },
      },
    },
    reverse: {
      type: 'boolean', default: false, uniform: 'reverse',
      ui: {
        label: 'Reverse', control: 'checkbox', category: 'transition',
        hint: 'Starts where it would have ended',
        enabledBy: { param: 'shape', neq: 8 },
      },
    },
    shape: {
      type: 'int', default: 0, uniform: 'shape', define: 'SHAPE',
      choices: {
        line: 0, doors: 1, iris: 2, diamond: 3, clock: 4,
        blinds: 5, dissolve: 6, lightness: 7, fade: 8,
      },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'pattern',
        hint: 'The path of the front',
      },
    },
    angle: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'pattern',
        hint: 'Turns the pattern anticlockwise, in degrees',
        enabledBy: { param: 'shape', in: [0, 1, 3, 4, 5] },
      },
    },
    centerX: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerX',
      ui: {
        label: 'Centre X', control: 'slider', category: 'pattern',
        hint: 'From the left edge at -1 to the right edge at 1',
        enabledBy: { param: 'shape', in: [2, 1, 3, 4] },
      },
    },
    centerY: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'centerY',
      ui: {
        label: 'Centre Y', control: 'slider', category: 'pattern',
        hint: 'From the bottom edge at -1 to the top edge at 1',
        enabledBy: { param: 'shape', in: [2, 1, 3, 4] },
      },
    },
    count: {
      type: 'int', default: 8, min: 1, max: 40, step: 1, uniform: 'count', limits: [1, null],
      ui: {
        label: 'Count', control: 'slider', category: 'pattern',
        hint: 'Slats, or blots, across the shorter side',
        enabledBy: { param: 'shape', in: [5, 6] },
      },
    },
    map: {
      type: 'surface', default: 'none', colorModeUniform: 'hasMap',
      ui: {
        label: 'Map', category: 'pattern',
        hint: 'Dark parts change first; without it, the input is its own map',
        enabledBy: { param: 'shape', eq: 7 },
      },
    },
    speed: {
      type: 'int', default: 0, min: 0, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Trips to the next picture and back in each loop',
      },
    },
  },

  handles: [
    { kind: 'point', at: ['centerX', 'centerY'] },
    { kind: 'angle', at: ['centerX', 'centerY'], angle: 'angle' },
  ],

  passes: [
    {
      name: 'wipe', program: 'wipe',
      inputs: { inputTex: 'inputTex', tex: 'tex', map: 'map' },
      outputs: { color: 'outputTex' },
    },
  ],
})
