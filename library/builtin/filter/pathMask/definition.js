import { Effect } from '../../../runtime/effect.js'
import { drawing, feather, path } from '../../common/paths.js'

export default new Effect({
  name: 'Path Mask',
  namespace: 'filter',
  func: 'pathMask',
  description: 'Keeps the part of a picture that lies inside shapes which you draw with the pen',
  tags: ['util'],
  keywords: ['roto', 'rotoscope', 'garbage matte', 'mask', 'cut out', 'pen', 'bezier'],

  globals: {
    path,
    feather,
    expand: {
      type: 'float', default: 0, min: -10, max: 10, step: 0.05, uniform: 'expand',
      ui: {
        label: 'Expand', control: 'slider', category: 'path',
        hint: 'Grows the mask, or shrinks it below 0, in percent of the shorter side',
      },
    },
    invert: {
      type: 'boolean', default: false, uniform: 'invert',
      ui: {
        label: 'Invert', control: 'checkbox', category: 'path',
        hint: 'Keeps what lies outside the shapes',
      },
    },
  },

  textures: drawing.textures,
  passes: drawing.passes('pathMask', { inputTex: 'inputTex' }),
})
