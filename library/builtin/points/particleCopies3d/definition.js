import { Effect } from '../../../runtime/effect.js'
import { PARTICLES, copyCount, copyVariation, noLayout, particleCopyInputs } from '../../common/copies.js'
import { sunset } from '../../common/flatCopies.js'
import { givesScene } from '../../common/objects.js'
import { copiedObjects, copyFrame, copyPose, placeCopies } from '../../common/sceneCopies.js'

export default new Effect(givesScene({
  name: 'Particle Copies 3D',
  namespace: 'points',
  func: 'particleCopies3d',
  description: 'Makes a 3D scene with a copy of an object on each particle',
  tags: ['3d', 'agents'],
  keywords: ['scene', 'copy to particles', 'instances', 'swarm', '3d particles', 'render particles'],
  defaultProgram: `search synth, points, synth3d, render

flatColor()
  .emitParticles(stateSize: x64)
  .flowField()
  .particleCopies3d(object: primitive3d(shape: cone, detail: 4), turn: [0, 0, -90], tint: 1)
  .renderScene(floor: none)
  .write(o0)`,

  globals: {
    object: {
      type: 'scene3d', default: 'none', ui: { label: 'Object', category: 'copy', hint: 'The scene that is copied' },
    },
    count: copyCount(400),
    ...copyFrame({ upright: true, reliefHint: 'Gives each particle a random depth, over this range' }),
    ...copyPose({ size: 0.07, tint: 0 }),
    ...copyVariation({ colors: sunset, deep: true }),
  },

  objects: { joins: ['object'], derived: { placeCount: '$count' }, ...copiedObjects('$placeCount') },

  passes: [
    placeCopies({
      entryPoint: 'onParticles', inputs: particleCopyInputs, defines: { LAYOUT: PARTICLES },
      uniforms: { drift: 'time', ...noLayout },
    }),
  ],
}))
