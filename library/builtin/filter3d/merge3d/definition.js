import { Effect } from '../../../runtime/effect.js'
import { givesScene } from '../../common/objects.js'

const port = (label) => ({ type: 'scene3d', default: 'none', ui: { label, hint: 'A 3D scene to add' } })

export default new Effect(givesScene({
  name: 'Merge 3D',
  namespace: 'filter3d',
  func: 'merge3d',
  description: 'Joins up to five 3D scenes into one',
  keywords: ['scene', 'combine', 'group', 'add'],
  defaultProgram: `search synth3d, filter3d, render

primitive3d(shape: sphere, size: 0.7, color: #ffd9a0, metal: 1, roughness: 0.15)
  .merge3d(second: primitive3d(shape: torus, size: 1.3, thickness: 0.25).transform3d(turn: [15, 0, 20]))
  .renderScene()
  .write(o0)`,

  globals: { second: port('Second'), third: port('Third'), fourth: port('Fourth'), fifth: port('Fifth') },

  objects: { takes: true, joins: ['second', 'third', 'fourth', 'fifth'] },
}))
