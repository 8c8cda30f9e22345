import { Effect } from '../../../runtime/effect.js'
import { flooding } from '../../common/passes.js'

const ALPHA = 1
const FARTHEST = 100 // in percent of the shorter side

export default new Effect({
  name: 'Stroke',
  namespace: 'filter',
  func: 'stroke',
  description: 'Draws a line round whatever is opaque: outside, inside or on its edge',
  tags: ['edges'],
  keywords: ['outline', 'border', 'sticker', 'keyline', 'layer style'],
  defaultProgram: `search synth, filter

lettering(text: "Stroke", size: 0.42, weight: 900, color: #1c2b4a)
  .stroke(width: 1.2)
  .stroke(width: 2.5, color: #f2a93b)
  .stroke(width: 0.5, gap: 2, color: #f2a93b)
  .write(o0)`,

  globals: {
    width: {
      type: 'float', default: 1, min: 0, max: 15, step: 0.05, uniform: 'strokeWidth', limits: [0, null],
      ui: {
        label: 'Width', control: 'slider', category: 'line',
        hint: 'In percent of the shorter side',
      },
    },
    position: {
      type: 'int', default: 0, uniform: 'position',
      choices: { outside: 0, center: 1, inside: 2 },
      ui: {
        label: 'Position', control: 'dropdown', category: 'line',
        hint: 'On which side of the edge the line lies',
      },
    },
    gap: {
      type: 'float', default: 0, min: 0, max: 15, step: 0.05, uniform: 'gap', limits: [0, null],
      ui: {
        label: 'Gap', control: 'slider', category: 'line',
        hint: 'Moves the line away from the edge, in percent of the shorter side',
        enabledBy: { param: 'position', neq: 1 },
      },
    },
    softness: {
      type: 'float', default: 0, min: 0, max: 10, step: 0.05, uniform: 'softness', limits: [0, null],
      ui: {
        label: 'Softness', control: 'slider', category: 'line',
        hint: 'Blurs the line, in percent of the shorter side',
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'look',
        hint: 'The colour of the line',
      },
    },
    opacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'opacity', limits: [0, 1],
      ui: {
        label: 'Opacity', control: 'slider', category: 'look',
        hint: 'The opacity of the line',
      },
    },
    fill: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'fill', limits: [0, 1],
      ui: {
        label: 'Fill', control: 'slider', category: 'look',
        hint: 'The opacity of the input. 0 leaves the line alone',
      },
    },
  },

  textures: flooding.textures,

  passes: [
    ...flooding.passes({ channel: ALPHA, level: 0.5, range: FARTHEST }),
    {
      name: 'stroke', program: 'stroke',
      inputs: { inputTex: 'inputTex', ...flooding.results },
      outputs: { color: 'outputTex' },
    },
  ],
})
