import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Composite',
  namespace: 'mixer',
  func: 'porterDuff',
  description: 'Combines two pictures by their alpha, with any Porter-Duff operator',
  tags: ['blend'],
  keywords: ['over', 'merge', 'alpha over', 'holdout'],

  globals: {
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Source', category: 'layer',
        hint: 'The second picture; the input is the destination',
      },
    },
    mode: {
      type: 'int', default: 0, uniform: 'mode',
      choices: {
        sourceOver: 0, destinationOver: 1, sourceIn: 2, destinationIn: 3, sourceOut: 4,
        destinationOut: 5, sourceAtop: 6, destinationAtop: 7, xor: 8, plus: 9,
        source: 10, destination: 11, clear: 12,
      },
      ui: {
        label: 'Operator', control: 'dropdown', category: 'layer',
        hint: 'Which picture shows where each is alone and where they overlap',
      },
    },
    opacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'opacity', limits: [0, 1],
      ui: {
        label: 'Opacity', control: 'slider', category: 'layer',
        hint: 'Fades the source before the two are combined',
      },
    },
  },

  passes: [
    {
      name: 'porterDuff', program: 'porterDuff',
      inputs: { inputTex: 'inputTex', tex: 'tex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
