import { Effect } from '../../../runtime/effect.js'
import { counter } from '../../common/copies.js'
import {
  attributes, checkbox, dropdown, givesScene, patchMesh, slider, surfaceControls, surfaceSets,
} from '../../common/objects.js'

const shapes = { sphere: 0, box: 1, cylinder: 2, cone: 3, torus: 4, knot: 5, plane: 6 }
const shapeIs = (...names) => ({ requires: { param: 'shape', in: names.map((name) => shapes[name]) } })
const measure = slider('shape')

export default new Effect(givesScene({
  name: 'Primitive 3D',
  namespace: 'synth3d',
  func: 'primitive3d',
  description: 'Starts a 3D scene with a sphere, box, cylinder, cone, torus, knot or plane',
  tags: ['3d', 'mesh', 'geometric'],
  keywords: ['primitive', 'scene', 'cube', 'ball', 'ring', 'floor', 'solid'],
  defaultProgram: `search synth3d, render

primitive3d()
  .renderScene()
  .write(o0)`,

  globals: {
    shape: dropdown('shape')('Shape', shapes.knot, shapes, 'Which solid is made'),
    size: measure('Size', 1, [0.05, 4], 'At 1 it reaches about 1 from its middle', { limits: [0, null] }),
    thickness: measure('Thickness', 0.5, [0.05, 1], 'How plump it is', {
      limits: [0, null], ...shapeIs('cylinder', 'cone', 'torus', 'knot'),
    }),
    rounding: measure('Rounding', 0.12, [0, 1], 'Rounds the edges', {
      limits: [0, 1], ...shapeIs('box', 'cylinder', 'cone'),
    }),
    detail: counter('shape')('Detail', 32, [1, 64], 'It has 12 times the square of this number of triangles', {
      limits: [1, 400],
    }),
    ...surfaceControls({ color: [0.95, 0.42, 0.25], metal: 0, roughness: 0.3 }),
    faceted: checkbox('material')('Faceted', false, 'Shows each triangle as flat'),
  },

  ...patchMesh({ detail: '$detail', entryPoint: 'shape', sets: { ...surfaceSets, ...attributes('faceted') } }),
}))
