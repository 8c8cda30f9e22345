import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Chroma Key',
  namespace: 'filter',
  func: 'chromaKey',
  description: 'Removes a green or blue screen, and the light that it spills',
  tags: ['color', 'video'],
  keywords: ['green screen', 'blue screen', 'key', 'keyer', 'remove background'],

  globals: {
    keyColor: {
      type: 'color', default: [0.1, 0.7, 0.25], uniform: 'keyColor',
      ui: {
        label: 'Screen colour', control: 'color', category: 'screen',
        hint: 'Pick it from the screen, close to the subject',
      },
    },
    range: {
      type: 'float', default: 55, min: 15, max: 85, step: 1, uniform: 'range',
      ui: {
        label: 'Hue range', control: 'slider', category: 'screen',
        hint: 'How far from the screen a hue may be and still be keyed, in degrees',
      },
    },
    shadows: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'shadows',
      ui: {
        label: 'Shadows', control: 'slider', category: 'screen',
        hint: 'Also removes the parts of the screen that lie in shade',
      },
    },
    clearScreen: {
      type: 'float', default: 0.35, min: 0, max: 1, step: 0.01, uniform: 'clearScreen',
      ui: {
        label: 'Clear screen', control: 'slider', category: 'matte',
        hint: 'Raise it until the screen is wholly gone',
      },
    },
    solidSubject: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'solidSubject',
      ui: {
        label: 'Solid subject', control: 'slider', category: 'matte',
        hint: 'Raise it until nothing shows through the subject',
      },
    },
    choke: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'choke',
      ui: {
        label: 'Choke', control: 'slider', category: 'matte',
        hint: 'Pulls the edge in, in percent of the shorter side',
      },
    },
    feather: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'feather',
      ui: {
        label: 'Feather', control: 'slider', category: 'matte',
        hint: 'Softens the edge, in percent of the shorter side',
      },
    },
    showMatte: {
      type: 'boolean', default: false, uniform: 'showMatte',
      ui: {
        label: 'Show matte', control: 'checkbox', category: 'matte',
        hint: 'Draws what is kept in white and what is removed in black',
      },
    },
    spill: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'spill', limits: [0, 1],
      ui: {
        label: 'Remove spill', control: 'slider', category: 'spill',
        hint: 'Takes the colour of the screen out of the subject',
        enabledBy: { not: 'showMatte' },
      },
    },
    spillRange: {
      type: 'float', default: 70, min: 15, max: 90, step: 1, uniform: 'spillRange',
      ui: {
        label: 'Spill range', control: 'slider', category: 'spill',
        hint: 'How far from the screen a hue may be and still count as spill, in degrees',
        enabledBy: { and: [{ not: 'showMatte' }, { param: 'spill', gt: 0 }] },
      },
    },
  },

  textures: {
    rough: { width: 'screen', height: 'screen', format: 'r16f' },
    tight: { width: 'screen', height: 'screen', format: 'r16f' },
  },

  passes: [
    {
      name: 'measure', program: 'chromaKey', entryPoint: 'measure',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'rough' },
    },
    {
      name: 'tighten', program: 'chromaKey', entryPoint: 'tighten',
      inputs: { matte: 'rough' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'tight' },
    },
    {
      name: 'chromaKey', program: 'chromaKey', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', matte: 'tight' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
