import { Effect } from '../../../runtime/effect.js'
import { flow, heldFlow } from '../../common/flow.js'

const held = heldFlow({ 0: 'movement' })

export default new Effect({
  name: 'Optical Flow',
  namespace: 'filter',
  func: 'opticalFlow',
  description: 'Measures how each part of a picture moves, as a map for Displace',
  tags: ['util', 'video'],
  keywords: ['motion vectors', 'velocity', 'motion estimation', 'vector map', 'datamosh', 'motion detection'],
  defaultProgram: `search synth, filter, mixer

fractalNoise(scale: 8, speed: 0)
  .transform(edges: mirror) //weft: @set(angle: expr("loop * 360"))
  .opticalFlow(style: hues, range: 1)
  .write(o0)`,

  globals: {
    style: {
      type: 'int', default: 0, uniform: 'style',
      choices: { vectors: 0, hues: 1, speed: 2 },
      ui: {
        label: 'Style', control: 'dropdown', category: 'picture',
        hint: 'Draws a map for Displace, the direction as a hue, or the speed alone',
      },
    },
    range: {
      type: 'float', default: 5, min: 0.2, max: 25, step: 0.1, uniform: 'range', limits: [0.01, null],
      ui: {
        label: 'Range', control: 'slider', category: 'picture',
        hint: 'The movement that gives a full colour, in percent of the shorter side',
      },
    },
    frames: {
      type: 'int', default: 1, min: 1, max: 10, step: 1, uniform: 'historyStep', limits: [1, 600],
      ui: {
        label: 'Frames', control: 'slider', category: 'time',
        hint: 'How many frames back the movement is measured from',
      },
    },
  },

  textures: { ...flow.textures, ...held.textures },

  passes: [
    ...flow.passes,
    ...held.passes,
    {
      name: 'opticalFlow', program: 'opticalFlow',
      inputs: { flow: 'movement' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
