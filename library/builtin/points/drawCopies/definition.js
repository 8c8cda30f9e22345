import { Effect } from '../../../runtime/effect.js'
import {
  PARTICLES, copyCount, copyVariation, falloffHandle, noLayout, particleCopyInputs,
} from '../../common/copies.js'
import { copyItem, drawCopies, sunset } from '../../common/flatCopies.js'
import { passThrough } from '../../common/passes.js'

export default new Effect({
  name: 'Draw Copies',
  namespace: 'points',
  func: 'drawCopies',
  description: 'Draws a shape, a letter or a picture on each particle',
  tags: ['agents'],
  keywords: ['copy to particles', 'instances', 'confetti', 'letter particles', 'render particles'],
  externalTexture: 'glyphTable',
  defaultProgram: `search synth, points

flatColor(color: #05060f)
  .emitParticles(stateSize: x64)
  .flowField()
  .drawCopies(shape: letters, size: 9, sizeBy: random, sizeVariation: 0.7)
  .write(o0)`,

  globals: {
    count: copyCount(400),
    ...copyItem({ shape: 3, size: 5 }),
    ...copyVariation({ colors: sunset }),
  },

  handles: [falloffHandle],

  passes: [
    passThrough,
    drawCopies(particleCopyInputs, {
      name: 'copies', instances: 'count', defines: { LAYOUT: PARTICLES },
      uniforms: { drift: 'time', falloffZ: 0, ...noLayout },
    }),
  ],
})
