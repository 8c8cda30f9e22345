import { Effect } from '../../../runtime/effect.js'
import { ground } from '../../common/controls.js'

export default new Effect({
  name: 'ASCII Art',
  namespace: 'filter',
  func: 'asciiArt',
  description: 'Redraws a picture in characters, as on a terminal',
  tags: ['text', 'pixel'],
  keywords: ['terminal', 'characters', 'matrix'],

  globals: {
    glyphs: {
      type: 'int', default: 0, uniform: 'glyphs',
      choices: { symbols: 0, letters: 1, digits: 2 },
      ui: {
        label: 'Characters', control: 'dropdown', category: 'characters',
        hint: 'Which characters stand for the tones',
      },
    },
    scale: {
      type: 'float', default: 30, min: 5, max: 120, step: 0.01, uniform: 'scale', limits: [0.001, null],
      ui: {
        label: 'Scale', control: 'slider', category: 'characters',
        hint: 'Rows of text across the shorter side of the picture',
      },
    },
    outlines: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'outlines',
      ui: {
        label: 'Outlines', control: 'slider', category: 'characters',
        hint: 'How readily an edge is drawn as a stroke that follows it',
      },
    },
    gamma: {
      type: 'float', default: 1.3, min: 0.3, max: 3, step: 0.01, uniform: 'gamma', limits: [0.001, null],
      ui: {
        label: 'Gamma', control: 'slider', category: 'characters',
        hint: 'Above 1 picks heavier characters for the midtones',
      },
    },
    invert: {
      type: 'boolean', default: false, uniform: 'invert',
      ui: {
        label: 'Invert', control: 'checkbox', category: 'characters',
        hint: 'Gives the heaviest characters to the shadows, for dark text on a light ground',
      },
    },
    sourceColor: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'sourceColor', limits: [0, 1],
      ui: {
        label: 'Input colour', control: 'slider', category: 'colours',
        hint: 'How much each character takes the colour under it',
      },
    },
    color: {
      type: 'color', default: [0.4, 1, 0.5], uniform: 'color',
      ui: {
        label: 'Text', control: 'color', category: 'colours',
        hint: 'The colour of the characters',
        enabledBy: { param: 'sourceColor', lt: 1 },
      },
    },
    backing: {
      type: 'float', default: 0.22, min: 0, max: 1, step: 0.01, uniform: 'backing', limits: [0, 1],
      ui: {
        label: 'Backing', control: 'slider', category: 'colours',
        hint: 'How much of the picture shows behind the characters',
      },
    },
    ...ground([0.02, 0.02, 0.03]),
  },

  textures: {
    font: { width: 222, height: 9, format: 'r8' },
    means: { width: { scale: 0.6, clamp: { min: 136 } }, height: { scale: 0.6, clamp: { min: 136 } } },
    choices: { width: { scale: 0.6, clamp: { min: 136 } }, height: { scale: 0.6, clamp: { min: 136 } }, format: 'r16f' },
  },

  passes: [
    {
      name: 'font', program: 'font',
      outputs: { color: 'font' },
    },
    {
      name: 'average', program: 'asciiArt', entryPoint: 'average',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'means' },
    },
    {
      name: 'choose', program: 'asciiArt', entryPoint: 'choose',
      inputs: { means: 'means' },
      outputs: { color: 'choices' },
    },
    {
      name: 'draw', program: 'asciiArt', entryPoint: 'draw',
      inputs: { means: 'means', choices: 'choices', font: 'font' },
      samplerTypes: { fontSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
