import { Effect } from '../../../runtime/effect.js'
import { clip } from '../../common/clip.js'
import { attributes, checkbox, dropdown, givesScene, slider } from '../../common/objects.js'

const list = { length: '$object_vertexCount' }
const inputs = ['positions', 'normals', 'joints', 'weights', 'morphs', 'pose'].map((name) => `object_${name}`)

export default new Effect(givesScene({
  name: 'Model 3D',
  namespace: 'synth3d',
  func: 'model3d',
  description: 'Starts a 3D scene with a glTF, GLB, OBJ, STL or PLY model, and plays its animation',
  tags: ['3d', 'mesh'],
  keywords: ['scene', 'import', 'load', 'file', 'gltf', 'glb', 'obj', 'stl', 'ply', 'character', 'point cloud'],
  defaultProgram: `search synth3d, render

model3d()
  .renderScene()
  .write(o0)`,

  globals: {
    file: {
      type: 'file', accept: 'model',
      ui: { label: 'File', control: 'file', category: 'source', hint: 'A glTF, GLB, OBJ, STL or PLY file' },
    },
    fit: checkbox('source')('Fit', true, 'Centres the model and scales it to fill the view', { uniform: 'meshFit' }),
    up: dropdown('source')('Up', 0, { y: 0, z: 1 }, 'The axis of the file that points up; for STL it is often z', {
      uniform: 'modelZUp',
    }),
    pointSize: slider('source')('Point size', 1, [0, 4], 'Scales the points and the lines that the file has', {
      limits: [0, null],
    }),
    animation: {
      type: 'string', default: '', uniform: 'modelAnimation',
      ui: {
        label: 'Animation', control: 'text', category: 'playback',
        hint: 'Its name or its number, or all, or none. If this is empty, the first one plays',
      },
    },
    ...clip,
  },

  objects: {
    adds: 'model',
    changes: 'object_pose|object_radius',
    textures: { positions: list, normals: list },
    sets: attributes('positions', 'normals'),
  },

  passes: [
    {
      name: 'pose', program: 'pose',
      inputs: Object.fromEntries(inputs.map((name) => [name, name])),
      outputs: { position: 'positions', normal: 'normals' },
    },
  ],
}))
