import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Blend',
  namespace: 'mixer',
  func: 'blend',
  description: 'Lays a second picture over the input in any W3C blend mode',
  tags: ['blend'],
  keywords: ['mix', 'merge', 'layer', 'overlay', 'multiply', 'screen', 'add', 'opacity'],

  globals: {
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Layer', category: 'layer',
        hint: 'The picture that goes on top',
      },
    },
    mode: {
      type: 'int', default: 0, uniform: 'mode', define: 'MODE',
      choices: {
        normal: 0, darken: 1, multiply: 2, colorBurn: 3, lighten: 4, screen: 5,
        colorDodge: 6, add: 7, overlay: 8, softLight: 9, hardLight: 10, difference: 11,
        exclusion: 12, hue: 13, saturation: 14, color: 15, luminosity: 16,
      },
      ui: {
        label: 'Mode', control: 'dropdown', category: 'layer',
        hint: 'How the colours combine where both pictures are present',
      },
    },
    opacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'opacity', limits: [0, 1],
      ui: {
        label: 'Opacity', control: 'slider', category: 'layer',
        hint: '0 leaves the input as it is',
      },
    },
  },

  passes: [
    {
      name: 'blend', program: 'blend',
      inputs: { inputTex: 'inputTex', tex: 'tex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
