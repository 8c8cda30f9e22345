import { Effect } from '../../../runtime/effect.js'
import { keyLight, material, orbit, orbitSpeed, rimLight, sceneGround } from '../../common/scene.js'

export default new Effect({
  name: 'Mesh Surface',
  namespace: 'render',
  func: 'meshSurface',
  description: 'Draws a mesh as a lit solid, with smooth edges',
  tags: ['3d', 'mesh'],
  keywords: ['render mesh', 'material', 'shading'],
  defaultProgram: `search render

meshShape()
  .meshSurface()
  .write(o0)`,
  outputGeo: 'geometry',

  globals: {
    tex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasTexture',
      ui: {
        label: 'Texture', category: 'material',
        hint: 'A picture to wrap round the mesh',
      },
    },
    faceted: {
      type: 'boolean', default: false, uniform: 'faceted',
      ui: {
        label: 'Faceted', control: 'checkbox', category: 'material',
        hint: 'Shows each triangle as flat',
      },
    },
    ...material({ color: [1, 0.62, 0.4], metal: 0.85, gloss: 0.85 }),
    ...keyLight,
    ...rimLight,
    ...orbit,
    ...sceneGround([0.09, 0.1, 0.16]),
    overInput: {
      type: 'boolean', default: false, uniform: 'overInput',
      ui: {
        label: 'Over input', control: 'checkbox', category: 'ground',
        hint: 'Puts the picture that comes with the mesh behind the ground',
      },
    },
    ...orbitSpeed(1),
  },

  handles: [{ kind: 'orbit', angle: 'angle', tilt: 'tilt', size: 'distance' }],

  textures: {
    triangles: { width: { scale: 2, clamp: { max: 8192 } }, height: { scale: 2, clamp: { max: 8192 } }, format: 'r32float' },
    geometry: { width: 'screen', height: 'screen' },
  },

  passes: [
    {
      name: 'draw', program: 'draw',
      drawMode: 'triangles', count: 'input', clear: true,
      inputs: { meshPositions: 'global_mesh0_positions' },
      outputs: { color: 'triangles' },
    },
    {
      name: 'shade', program: 'shade',
      drawBuffers: 2,
      inputs: {
        inputTex: 'inputTex', triangles: 'triangles', tex: 'tex',
        meshPositions: 'global_mesh0_positions', meshNormals: 'global_mesh0_normals', meshUVs: 'global_mesh0_uvs',
      },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex', geometry: 'geometry' },
    },
  ],
})
