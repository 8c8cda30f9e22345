import { Effect } from '../../../runtime/effect.js'
import { flow, flowLevel, heldFlow, onLevel } from '../../common/flow.js'

const held = heldFlow({ 0: 'movement', 1: 'broadMovement' })

export default new Effect({
  name: 'Flow Blur',
  namespace: 'filter',
  func: 'flowBlur',
  description: 'Adds motion blur to footage, along the movement that it finds there',
  tags: ['blur', 'video'],
  keywords: ['motion blur', 'vector blur', 'optical flow', 'shutter', 'pixel motion blur'],
  defaultProgram: `search synth, filter, mixer

image(file: "weft:green-screen.jpg")
  .transform(zoom: 1.3, edges: mirror) //weft: @set(angle: expr("loop * 1800"))
  .flowBlur(shutter: 360)
  .write(o0)`,

  globals: {
    shutter: {
      type: 'float', default: 180, min: 0, max: 1440, step: 1, uniform: 'shutter', limits: [0, 7200],
      ui: {
        label: 'Shutter', control: 'slider', category: 'blur',
        hint: 'How long the shutter is open, in degrees. 360 is one whole frame',
      },
    },
  },

  textures: { ...flow.textures, ...held.textures, fastest: flowLevel(3) },

  passes: [
    ...flow.passes,
    ...held.passes,
    {
      name: 'findFastest', program: 'flowBlur', entryPoint: 'findFastest', ...onLevel,
      inputs: { flow: 'broadMovement' },
      outputs: { color: 'fastest' },
    },
    {
      name: 'flowBlur', program: 'flowBlur', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', flow: 'movement', fastest: 'fastest' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
