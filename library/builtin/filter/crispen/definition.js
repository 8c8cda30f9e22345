import { Effect } from '../../../runtime/effect.js'
import { softeningColumns } from '../../common/passes.js'

export default new Effect({
  name: 'Sharpen',
  namespace: 'filter',
  func: 'crispen',
  description: 'An unsharp mask: fine sharpening, or local contrast at a large radius',
  tags: ['edges'],
  keywords: ['unsharp mask', 'clarity', 'detail'],

  globals: {
    amount: {
      type: 'float', default: 1, min: 0, max: 5, step: 0.01, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'sharpen',
        hint: 'How much detail is added; 1 doubles it',
      },
    },
    radius: {
      type: 'float', default: 0.2, min: 0.05, max: 10, step: 0.01, uniform: 'radius', limits: [0, 100],
      ui: {
        label: 'Radius', control: 'slider', category: 'sharpen',
        hint: 'The size of the detail, in percent of the shorter side',
      },
    },
    threshold: {
      type: 'float', default: 0, min: 0, max: 0.2, step: 0.002, uniform: 'threshold',
      ui: {
        label: 'Threshold', control: 'slider', category: 'sharpen',
        hint: 'Leaves differences smaller than this alone, such as grain and skin',
      },
    },
    halos: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'halos',
      ui: {
        label: 'Halos', control: 'slider', category: 'sharpen',
        hint: 'Lower holds back the bright and dark rims beside strong edges',
      },
    },
    color: {
      type: 'boolean', default: false, uniform: 'color',
      ui: {
        label: 'Sharpen colour', control: 'checkbox', category: 'sharpen',
        hint: 'Sharpens each channel, not only the lightness',
      },
    },
  },

  textures: softeningColumns.textures,

  passes: [
    ...softeningColumns.passes('crispen'),
    {
      name: 'crispen', program: 'crispen', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', source: 'columns' },
      outputs: { color: 'outputTex' },
    },
  ],
})
