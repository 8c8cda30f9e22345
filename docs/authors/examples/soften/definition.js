import { Effect } from '../../../src/runtime/effect.js'

const half = { width: '50%', height: '50%' }

// Each step reads its source through a linear sampler, and is told the size of its own target.
const step = (entryPoint, source, target) => ({
  name: entryPoint, program: 'soften', entryPoint,
  inputs: { source }, outputs: { color: target },
  uniforms: { targetSize: '@targetSize' }, samplerTypes: { smoothly: 'linear' },
})

export default new Effect({
  name: 'Soften',
  namespace: 'user',
  func: 'soften',
  globals: {
    radius: { type: 'float', default: 8, min: 0, max: 16 },
  },
  textures: { small: half, wide: half, blurred: half },
  passes: [
    step('shrink', 'inputTex', 'small'),
    step('across', 'small', 'wide'),
    step('upward', 'wide', 'blurred'),
    step('enlarge', 'blurred', 'outputTex'),
  ],
})
