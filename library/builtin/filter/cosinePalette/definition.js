import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Cosine Palette',
  namespace: 'filter',
  func: 'cosinePalette',
  description: 'Colours a picture by its lightness, from three cosine waves',
  tags: ['color', 'palette'],
  keywords: ['colourize', 'rainbow', 'false colour', 'colour cycle'],

  globals: {
    preset: {
      type: 'int', default: 0, uniform: 'preset',
      choices: { dusk: 0, ember: 1, lagoon: 2, aurora: 3, orchid: 4, opal: 5, rainbow: 6, custom: 7 },
      ui: {
        label: 'Palette', control: 'dropdown', category: 'palette',
        hint: 'A ready-made palette, or waves of your own',
      },
    },
    spread: {
      type: 'float', default: 1, min: 0.1, max: 8, step: 0.01, uniform: 'spread',
      ui: {
        label: 'Spread', control: 'slider', category: 'palette',
        hint: 'How much of the palette lies between black and white; more makes bands',
      },
    },
    shift: {
      type: 'float', default: 0, min: -1, max: 1, step: 0.01, uniform: 'shift',
      ui: {
        label: 'Shift', control: 'slider', category: 'palette',
        hint: 'Slides the picture along the palette',
      },
    },
    mirror: {
      type: 'boolean', default: true, uniform: 'mirror',
      ui: {
        label: 'Mirror', control: 'checkbox', category: 'palette',
        hint: 'Turns back at the ends of the palette; off, the waves run on into new colours',
      },
    },
    shading: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'shading', limits: [0, 1],
      ui: {
        label: 'Shading', control: 'slider', category: 'palette',
        hint: 'Keeps the shadows of the input dark',
      },
    },
    amount: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'palette',
        hint: '0 leaves the input as it is',
      },
    },
    level: {
      type: 'vec3', default: [0.55, 0.5, 0.5], min: 0, max: 1, step: 0.01, uniform: 'level',
      ui: {
        label: 'Level', control: 'vector3', category: 'customWaves',
        hint: 'The middle of the red, green and blue waves',
        enabledBy: { param: 'preset', eq: 7 },
      },
    },
    swing: {
      type: 'vec3', default: [0.42, 0.36, 0.25], min: 0, max: 1, step: 0.01, uniform: 'swing',
      ui: {
        label: 'Swing', control: 'vector3', category: 'customWaves',
        hint: 'How far each wave rises and falls',
        enabledBy: { param: 'preset', eq: 7 },
      },
    },
    frequency: {
      type: 'vec3', default: [0.5, 0.5, 0.5], min: 0, max: 4, step: 0.01, uniform: 'frequency',
      ui: {
        label: 'Frequency', control: 'vector3', category: 'customWaves',
        hint: 'Cycles of each wave along the palette',
        enabledBy: { param: 'preset', eq: 7 },
      },
    },
    phase: {
      type: 'vec3', default: [0.45, 0.55, 0.68], min: 0, max: 1, step: 0.01, uniform: 'phase',
      ui: {
        label: 'Phase', control: 'vector3', category: 'customWaves',
        hint: 'Where in its cycle each wave starts',
        enabledBy: { param: 'preset', eq: 7 },
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Laps of the palette in each loop',
      },
    },
  },

  textures: {
    palette: { width: 2048, height: 1 },
  },

  passes: [
    {
      name: 'waves', program: 'waves',
      outputs: { color: 'palette' },
    },
    {
      name: 'cosinePalette', program: 'cosinePalette',
      inputs: { inputTex: 'inputTex', palette: 'palette' },
      outputs: { color: 'outputTex' },
    },
  ],
})
