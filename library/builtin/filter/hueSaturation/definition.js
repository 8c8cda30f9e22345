import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Hue and Saturation',
  namespace: 'filter',
  func: 'hueSaturation',
  description: 'Turns hues and sets their strength, for all colours or one range',
  tags: ['color'],
  keywords: ['hsl', 'hsv', 'vibrance', 'desaturate', 'black and white', 'greyscale', 'monochrome'],

  globals: {
    hue: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'hue',
      ui: {
        label: 'Hue', control: 'slider', category: 'change',
        hint: 'Turns every colour around the wheel, in degrees',
      },
    },
    saturation: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'saturation',
      ui: {
        label: 'Saturation', control: 'slider', category: 'change',
        hint: '-1 leaves grey, and 1 doubles the strength of colours',
      },
    },
    vibrance: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'vibrance',
      ui: {
        label: 'Vibrance', control: 'slider', category: 'change',
        hint: 'Like saturation, but spares colours that are already strong',
      },
    },
    lightness: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'lightness', limits: [-1, 1],
      ui: {
        label: 'Lightness', control: 'slider', category: 'change',
        hint: 'Moves towards black or white',
      },
    },
    range: {
      type: 'float', default: 180, min: 5, max: 180, step: 1, uniform: 'range',
      ui: {
        label: 'Range', control: 'slider', category: 'selection',
        hint: 'How far from the target a hue may be, in degrees; 180 takes every colour',
      },
    },
    targetColor: {
      type: 'color', default: [0.9, 0.15, 0.1], uniform: 'targetColor',
      ui: {
        label: 'Target', control: 'color', category: 'selection',
        hint: 'The hue at the middle of the range',
        enabledBy: { param: 'range', lt: 180 },
      },
    },
    outside: {
      type: 'boolean', default: false, uniform: 'outside',
      ui: {
        label: 'Outside', control: 'checkbox', category: 'selection',
        hint: 'Changes the colours outside the range instead',
        enabledBy: { param: 'range', lt: 180 },
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Turns of the colour wheel in each loop',
      },
    },
  },

  passes: [
    {
      name: 'hueSaturation', program: 'hueSaturation',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
