import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Curves',
  namespace: 'filter',
  func: 'curves',
  description: 'Reshapes the tones with smooth curves through five points',
  tags: ['color'],
  keywords: ['tone curve', 'contrast', 'colour correction'],

  globals: {
    blacks: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'blacks',
      ui: {
        label: 'Blacks', control: 'slider', category: 'master',
        hint: 'What black becomes',
      },
    },
    shadows: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'shadows',
      ui: {
        label: 'Shadows', control: 'slider', category: 'master',
        hint: 'What a quarter of white becomes',
      },
    },
    midtones: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'midtones',
      ui: {
        label: 'Midtones', control: 'slider', category: 'master',
        hint: 'What mid grey becomes',
      },
    },
    highlights: {
      type: 'float', default: 0.75, min: 0, max: 1, step: 0.01, uniform: 'highlights',
      ui: {
        label: 'Highlights', control: 'slider', category: 'master',
        hint: 'What three quarters of white becomes',
      },
    },
    whites: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'whites',
      ui: {
        label: 'Whites', control: 'slider', category: 'master',
        hint: 'What white becomes',
      },
    },
    blacksShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'blacksShift',
      ui: {
        label: 'Blacks', control: 'vector3', category: 'channels',
        hint: 'Raises or lowers the red, green and blue curves at black',
      },
    },
    shadowsShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'shadowsShift',
      ui: {
        label: 'Shadows', control: 'vector3', category: 'channels',
        hint: 'Raises or lowers the red, green and blue curves at a quarter of white',
      },
    },
    midtonesShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'midtonesShift',
      ui: {
        label: 'Midtones', control: 'vector3', category: 'channels',
        hint: 'Raises or lowers the red, green and blue curves at mid grey',
      },
    },
    highlightsShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'highlightsShift',
      ui: {
        label: 'Highlights', control: 'vector3', category: 'channels',
        hint: 'Raises or lowers the red, green and blue curves at three quarters of white',
      },
    },
    whitesShift: {
      type: 'vec3', default: [0, 0, 0], min: -0.5, max: 0.5, step: 0.01, uniform: 'whitesShift',
      ui: {
        label: 'Whites', control: 'vector3', category: 'channels',
        hint: 'Raises or lowers the red, green and blue curves at white',
      },
    },
  },

  textures: {
    table: { width: 2048, height: 1 },
  },

  passes: [
    {
      name: 'tabulate', program: 'tabulate',
      outputs: { color: 'table' },
    },
    {
      name: 'curves', program: 'curves',
      inputs: { inputTex: 'inputTex', table: 'table' },
      outputs: { color: 'outputTex' },
    },
  ],
})
