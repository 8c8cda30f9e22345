import { Effect } from '../../../runtime/effect.js'
import { passThrough } from '../../common/passes.js'

const lines = [
  'knights', 'risingNear', 'risingFar', 'fallingNear', 'fallingFar',
  'acrossNear', 'acrossFar', 'upwardNear', 'upwardFar',
]
const turns = ['even', 'odd']
const atRest = [{ uniform: 'radius', equals: 0 }]

export default new Effect({
  name: 'Dilate and Erode',
  namespace: 'filter',
  func: 'dilateErode',
  description: 'Grows or shrinks what is light or opaque',
  tags: ['edges', 'util'],
  keywords: ['choke', 'grow', 'shrink', 'spread', 'morphology', 'minimax'],

  globals: {
    radius: {
      type: 'float', default: 1, min: -10, max: 10, step: 0.01, uniform: 'radius', limits: [-25, 25],
      ui: {
        label: 'Radius', control: 'slider', category: 'spread',
        hint: 'Above 0 grows and below 0 shrinks, in percent of the shorter side',
      },
    },
    shape: {
      type: 'int', default: 0, uniform: 'shape',
      choices: { round: 0, square: 1, diamond: 2 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'spread',
        hint: 'What a single point grows into',
      },
    },
  },

  textures: {
    even: { width: 'screen', height: 'screen' },
    odd: { width: 'screen', height: 'screen' },
  },

  passes: [
    ...lines.map((line, i) => ({
      name: line, program: 'dilateErode', entryPoint: line,
      inputs: { source: i === 0 ? 'inputTex' : turns[(i - 1) % 2] },
      outputs: { color: i === lines.length - 1 ? 'outputTex' : turns[i % 2] },
      conditions: { skipIf: atRest },
    })),
    { ...passThrough, conditions: { runIf: atRest } },
  ],
})
