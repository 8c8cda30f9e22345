import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Halftone Screen',
  namespace: 'filter',
  func: 'halftoneScreen',
  description: 'Dots or lines of ink on paper, in one colour or four',
  tags: ['pattern', 'color'],
  keywords: ['comic', 'newsprint', 'cmyk', 'print'],

  globals: {
    pattern: {
      type: 'int', default: 0, uniform: 'pattern',
      choices: { dots: 0, lines: 1, rings: 2 },
      ui: {
        label: 'Pattern', control: 'dropdown', category: 'screen',
        hint: 'Dots that grow and join, straight lines, or circles about the centre',
      },
    },
    scale: {
      type: 'float', default: 45, min: 5, max: 200, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'screen',
        hint: 'Dots or lines across the shorter side of the picture',
      },
    },
    angle: {
      type: 'float', default: 45, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'screen',
        hint: 'Turns the screen anticlockwise, in degrees',
        enabledBy: { param: 'pattern', neq: 2 },
      },
    },
    softness: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'softness',
      ui: {
        label: 'Softness', control: 'slider', category: 'screen',
        hint: 'Blurs the edges of the ink',
      },
    },
    inks: {
      type: 'int', default: 0, uniform: 'inks', define: 'INKS',
      choices: { cmyk: 0, single: 1 },
      ui: {
        label: 'Inks', control: 'dropdown', category: 'inks',
        hint: 'Cyan, magenta and yellow under the key ink, or the key ink alone',
      },
    },
    black: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'black', limits: [0, 1],
      ui: {
        label: 'Key', control: 'slider', category: 'inks',
        hint: 'How much grey is printed with the key ink and not with the three colours',
        enabledBy: { param: 'inks', eq: 0 },
      },
    },
    inkColor: {
      type: 'color', default: [0.08, 0.07, 0.1], uniform: 'inkColor',
      ui: {
        label: 'Key ink', control: 'color', category: 'inks',
        hint: 'The colour of the darkest ink',
      },
    },
    paperColor: {
      type: 'color', default: [1, 0.98, 0.93], uniform: 'paperColor',
      ui: {
        label: 'Paper', control: 'color', category: 'inks',
        hint: 'The colour where there is no ink',
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  passes: [
    {
      name: 'halftoneScreen', program: 'halftoneScreen',
      inputs: { inputTex: 'inputTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
