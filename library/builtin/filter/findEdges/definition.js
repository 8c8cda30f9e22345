import { Effect } from '../../../runtime/effect.js'
import { softening } from '../../common/passes.js'

export default new Effect({
  name: 'Edges',
  namespace: 'filter',
  func: 'findEdges',
  description: 'Draws the outlines in a picture, in neon or in ink',
  tags: ['edges'],
  keywords: ['sobel', 'edge detect', 'outline', 'sketch'],

  globals: {
    thickness: {
      type: 'float', default: 0.25, min: 0, max: 3, step: 0.01, uniform: 'thickness', limits: [0, 10],
      ui: {
        label: 'Thickness', control: 'slider', category: 'edges',
        hint: 'The width of the lines, in percent of the shorter side; wider ones ignore fine texture',
      },
    },
    strength: {
      type: 'float', default: 4, min: 0.5, max: 30, step: 0.1, uniform: 'strength',
      ui: {
        label: 'Strength', control: 'slider', category: 'edges',
        hint: 'Higher brings out fainter edges',
      },
    },
    threshold: {
      type: 'float', default: 0.03, min: 0, max: 0.5, step: 0.005, uniform: 'threshold',
      ui: {
        label: 'Threshold', control: 'slider', category: 'edges',
        hint: 'Edges with less contrast than this are left out',
      },
    },
    ground: {
      type: 'int', default: 0, uniform: 'ground',
      choices: { color: 0, input: 1, transparent: 2 },
      ui: {
        label: 'Ground', control: 'dropdown', category: 'drawing',
        hint: 'What the lines are drawn on',
      },
    },
    groundColor: {
      type: 'color', default: [0, 0, 0], uniform: 'groundColor',
      ui: {
        label: 'Ground colour', control: 'color', category: 'drawing',
        hint: 'The colour between the lines',
        enabledBy: { param: 'ground', eq: 0 },
      },
    },
    neon: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'neon', limits: [0, 1],
      ui: {
        label: 'Neon', control: 'slider', category: 'drawing',
        hint: 'Gives the lines the hues of the picture, at full brightness',
      },
    },
    lineColor: {
      type: 'color', default: [1, 1, 1], uniform: 'lineColor',
      ui: {
        label: 'Line colour', control: 'color', category: 'drawing',
        hint: 'The colour of the lines',
        enabledBy: { param: 'neon', lt: 1 },
      },
    },
  },

  textures: {
    ...softening.textures,
  },

  passes: [
    ...softening.passes('findEdges'),
    {
      name: 'findEdges', program: 'findEdges', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', soft: 'soft' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
