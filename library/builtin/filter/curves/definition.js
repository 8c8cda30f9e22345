import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Curves',
  namespace: 'filter',
  func: 'curves',
  description: 'Reshapes the tones with a curve for the whole picture and one for each channel',
  tags: ['color'],
  keywords: ['tone curve', 'contrast', 'colour correction'],

  openCategories: ['curves'],

  globals: {
    blacks: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'blacks',
      ui: {
        label: 'Blacks', control: 'slider', category: 'fivePoints',
        hint: 'What black becomes',
      },
    },
    shadows: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'shadows',
      ui: {
        label: 'Shadows', control: 'slider', category: 'fivePoints',
        hint: 'What a quarter of white becomes',
      },
    },
    midtones: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'midtones',
      ui: {
        label: 'Midtones', control: 'slider', category: 'fivePoints',
        hint: 'What mid grey becomes',
      },
    },
    highlights: {
      type: 'float', default: 0.75, min: 0, max: 1, step: 0.01, uniform: 'highlights',
      ui: {
        label: 'Highlights', control: 'slider', category: 'fivePoints',
        hint: 'What three quarters of white becomes',
      },
    },
    whites: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'whites',
      ui: {
        label: 'Whites', control: 'slider', category: 'fivePoints',
        hint: 'What white becomes',
      },
    },
    blacksShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'blacksShift',
      ui: {
        label: 'Blacks', control: 'vector3', category: 'channelShifts',
        hint: 'Raises or lowers the red, green and blue curves at black',
      },
    },
    shadowsShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'shadowsShift',
      ui: {
        label: 'Shadows', control: 'vector3', category: 'channelShifts',
        hint: 'Raises or lowers the red, green and blue curves at a quarter of white',
      },
    },
    midtonesShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'midtonesShift',
      ui: {
        label: 'Midtones', control: 'vector3', category: 'channelShifts',
        hint: 'Raises or lowers the red, green and blue curves at mid grey',
      },
    },
    highlightsShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'highlightsShift',
      ui: {
        label: 'Highlights', control: 'vector3', category: 'channelShifts',
        hint: 'Raises or lowers the red, green and blue curves at three quarters of white',
      },
    },
    whitesShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'whitesShift',
      ui: {
        label: 'Whites', control: 'vector3', category: 'channelShifts',
        hint: 'Raises or lowers the red, green and blue curves at white',
      },
    },
    master: {
      type: 'curve', limits: [0, 1],
      ui: {
        label: 'Master', control: 'curve', category: 'curves', histogram: 'luma',
        hint: 'What each level of all three channels becomes',
      },
    },
    red: {
      type: 'curve', limits: [0, 1],
      ui: {
        label: 'Red', control: 'curve', category: 'curves', histogram: 'red',
        hint: 'What each level of red becomes',
      },
    },
    green: {
      type: 'curve', limits: [0, 1],
      ui: {
        label: 'Green', control: 'curve', category: 'curves', histogram: 'green',
        hint: 'What each level of green becomes',
      },
    },
    blue: {
      type: 'curve', limits: [0, 1],
      ui: {
        label: 'Blue', control: 'curve', category: 'curves', histogram: 'blue',
        hint: 'What each level of blue becomes',
      },
    },
  },

  textures: {
    table: { width: 2048, height: 1 },
  },

  passes: [
    {
      name: 'tabulate', program: 'tabulate',
      inputs: { master: 'master', red: 'red', green: 'green', blue: 'blue' },
      outputs: { color: 'table' },
    },
    {
      name: 'curves', program: 'curves',
      inputs: { inputTex: 'inputTex', table: 'table' },
      outputs: { color: 'outputTex' },
    },
  ],
})
