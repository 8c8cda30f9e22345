import { Effect } from '../../../runtime/effect.js'
import { counter } from '../../common/copies.js'
import { dropdown, givesScene, slider, vector } from '../../common/objects.js'

const three = vector('transform')

export default new Effect(givesScene({
  name: 'Transform 3D',
  namespace: 'filter3d',
  func: 'transform3d',
  description: 'Moves, turns and scales a 3D scene, with its lights and cameras',
  keywords: ['scene', 'translate', 'rotate', 'position', 'spin', 'group'],
  defaultProgram: `search synth3d, filter3d, render

primitive3d(shape: box, color: #4f8cff)
  .transform3d(turn: [35, 0, 45], scale: 0.9, speed: 1)
  .renderScene(floor: atHeight, floorHeight: -1.1)
  .write(o0)`,

  globals: {
    move: three('Move', [0, 0, 0], [-3, 3], 'To the right, upward and to the front', { uniform: 'shift' }),
    turn: three('Turn', [0, 0, 0], [-180, 180], 'About x, then y and then z, in degrees', { step: 1 }),
    scale: slider('transform')('Scale', 1, [0, 4], 'Makes it larger or smaller'),
    stretch: three('Stretch', [1, 1, 1], [0.1, 4], 'Scales it along each of its own axes; below 0 it is mirrored'),
    pivot: three('Pivot', [0, 0, 0], [-3, 3], 'The point about which it scales, turns and spins'),
    speed: counter('animation')('Spin', 0, [-4, 4], 'Turns that it makes in each loop', {
      rateOf: 'time', limits: [null, null],
    }),
    spinAxis: dropdown('animation')('Spin axis', 1, { x: 0, y: 1, z: 2 }, 'The axis about which it spins', {
      requires: { param: 'speed', neq: 0 },
    }),
  },

  objects: {
    takes: true,
    textures: { copies: { length: '4 * $object_copyCount' } },
    sets: { object_copies: 'copies' },
  },

  passes: [
    { name: 'transform', program: 'transform', inputs: { copies: 'object_copies' }, outputs: { color: 'copies' } },
  ],
}))
