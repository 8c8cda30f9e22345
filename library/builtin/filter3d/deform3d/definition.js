import { Effect } from '../../../runtime/effect.js'
import { counter } from '../../common/copies.js'
import { attributes, dropdown, givesScene, picturePort, slider } from '../../common/objects.js'

const modes = { twist: 0, bend: 1, taper: 2, wave: 3, noise: 4, spherify: 5, relief: 6 }
const modeIs = (...names) => ({ requires: { param: 'mode', in: names.map((name) => modes[name]) } })
const list = { length: '$object_vertexCount' }
const three = { x: 0, y: 1, z: 2 }

export default new Effect(givesScene({
  name: 'Deform 3D',
  namespace: 'filter3d',
  func: 'deform3d',
  description: 'Twists, bends, tapers, waves or crumples the meshes of a 3D scene',
  tags: ['3d', 'mesh', 'distort'],
  keywords: ['scene', 'displace', 'warp', 'noise', 'spherify', 'terrain', 'height map', 'modifier'],
  defaultProgram: `search synth3d, filter3d, render

primitive3d(shape: box, color: #36c9a6)
  .deform3d(amount: 0.45)
  .renderScene()
  .write(o0)`,

  globals: {
    mode: dropdown('deform')('Mode', modes.twist, modes, 'What is done to the meshes', { define: 'MODE' }),
    amount: slider('deform')('Amount', 0.5, [-1, 1], 'How far they are deformed; at 0 they stay as they are'),
    axis: dropdown('deform')('Axis', three.y, three, 'The axis along which it acts',
      modeIs('twist', 'bend', 'taper', 'wave', 'relief')),
    angle: slider('deform')('Direction', 0, [-180, 180], 'Turns it about the axis, in degrees', {
      step: 1, ...modeIs('bend', 'wave', 'relief'),
    }),
    scale: slider('deform')('Scale', 1, [0.1, 8], 'How many waves there are in each unit',
      modeIs('wave', 'noise')),
    map: picturePort('deform')('Map', 'A picture whose brightness raises the meshes, from -1 to 1 across the axis'),
    seed: counter('deform')('Seed', 1, [1, 100], 'Gives another noise', modeIs('noise')),
    speed: counter('animation')('Speed', 0, [-4, 4], 'Cycles of the waves or the noise in each loop', {
      rateOf: 'time', limits: [null, null], ...modeIs('wave', 'noise'),
    }),
  },

  objects: {
    takes: true,
    changes: 'object_positions',
    textures: { positions: list, normals: list, restPositions: list },
    sets: attributes('positions', 'normals', 'restPositions'),
  },

  passes: [
    {
      name: 'deform', program: 'deform', entryPoint: 'deform',
      inputs: { object_positions: 'object_positions', object_normals: 'object_normals', map: 'map' },
      samplerTypes: { mapSampler: 'linear' },
      outputs: { position: 'positions', normal: 'normals' },
    },
    {
      name: 'keepRest', program: 'deform', entryPoint: 'keepRest',
      inputs: { object_positions: 'object_positions', object_restPositions: 'object_restPositions' },
      outputs: { color: 'restPositions' },
    },
  ],
}))
