import { Effect } from '../../../runtime/effect.js'
import { cameraControls, cameraHandle, checkbox, givesScene, slider, vector } from '../../common/objects.js'

const { speed, ...placing } = cameraControls

export default new Effect(givesScene({
  name: 'Camera 3D',
  namespace: 'filter3d',
  func: 'camera3d',
  description: 'Adds the camera through which a 3D scene is seen',
  keywords: ['scene', 'view', 'orbit', 'perspective', 'orthographic', 'isometric', 'lens'],
  defaultProgram: `search synth3d, filter3d, render

primitive3d(color: #3fc1a5)
  .camera3d(distance: 2.4, zoom: 0.6, tilt: 30, speed: 1)
  .renderScene()
  .write(o0)`,

  globals: {
    ...placing,
    aim: vector('camera')('Aim', [0, 0, 0], [-3, 3], 'The point that it stands round, and looks at'),
    roll: slider('camera')('Roll', 0, [-180, 180], 'Turns it about its line of sight, in degrees', { step: 1 }),
    parallel: checkbox('camera')('Parallel', false, 'An orthographic view, in which far things are no smaller'),
    speed,
  },

  handles: [cameraHandle],

  objects: {
    takes: true,
    adds: 'object',
    counts: { object_copyCount: '1' },
    textures: { settings: { length: '3' } },
    sets: { object_camera: 'settings' },
  },

  passes: [{ name: 'settings', program: 'settings', outputs: { color: 'settings' } }],
}))
