import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Corner Pin',
  namespace: 'filter',
  func: 'cornerPin',
  description: 'Pins the four corners of a picture anywhere, in true perspective',
  tags: ['transform', 'distort'],
  keywords: ['keystone', 'perspective', 'quad warp', 'projection mapping', 'homography'],

  globals: {
    topLeft: {
      type: 'vec2', default: [-0.75, 0.85], min: -2, max: 2, step: 0.001, uniform: 'topLeft',
      ui: {
        label: 'Top left', control: 'vector', category: 'corners',
        hint: 'Where that corner goes; the edges of the frame are at -1 and 1',
      },
    },
    topRight: {
      type: 'vec2', default: [0.7, 0.5], min: -2, max: 2, step: 0.001, uniform: 'topRight',
      ui: {
        label: 'Top right', control: 'vector', category: 'corners',
        hint: 'Where that corner goes; the edges of the frame are at -1 and 1',
      },
    },
    bottomLeft: {
      type: 'vec2', default: [-0.8, -0.85], min: -2, max: 2, step: 0.001, uniform: 'bottomLeft',
      ui: {
        label: 'Bottom left', control: 'vector', category: 'corners',
        hint: 'Where that corner goes; the edges of the frame are at -1 and 1',
      },
    },
    bottomRight: {
      type: 'vec2', default: [0.75, -0.55], min: -2, max: 2, step: 0.001, uniform: 'bottomRight',
      ui: {
        label: 'Bottom right', control: 'vector', category: 'corners',
        hint: 'Where that corner goes; the edges of the frame are at -1 and 1',
      },
    },
    edges: {
      type: 'int', default: 3, uniform: 'edges',
      choices: { mirror: 0, hold: 1, repeat: 2, transparent: 3 },
      ui: {
        label: 'Edges', control: 'dropdown', category: 'corners',
        hint: 'What lies beyond the edges of the input',
      },
    },
  },

  handles: [
    {
      kind: 'corners', warps: true, only: true,
      bottomLeft: 'bottomLeft', bottomRight: 'bottomRight', topRight: 'topRight', topLeft: 'topLeft',
    },
  ],

  passes: [
    {
      name: 'cornerPin', program: 'cornerPin',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
