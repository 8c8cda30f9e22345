import { Effect } from '../../../runtime/effect.js'
import { orbit } from '../../common/controls.js'

export default new Effect({
  name: 'Mesh Surface',
  namespace: 'render',
  func: 'meshSurface',
  description: 'Draws a mesh as a lit solid, with smooth edges',
  tags: ['3d', 'mesh'],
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
    color: {
      type: 'color', default: [1, 0.62, 0.4], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'material',
        hint: 'Multiplies any colour that it has already',
      },
    },
    metal: {
      type: 'float', default: 0.85, min: 0, max: 1, step: 0.01, uniform: 'metal',
      ui: {
        label: 'Metal', control: 'slider', category: 'material',
        hint: 'From paint at 0 to a tinted mirror at 1',
      },
    },
    gloss: {
      type: 'float', default: 0.85, min: 0, max: 1, step: 0.01, uniform: 'gloss',
      ui: {
        label: 'Gloss', control: 'slider', category: 'material',
        hint: 'How sharp and strong its reflections are',
      },
    },
    lightAngle: {
      type: 'float', default: 130, min: -180, max: 180, step: 1, uniform: 'lightAngle',
      ui: {
        label: 'Light angle', control: 'slider', category: 'light',
        hint: 'The side of the picture that the lamp shines from, in degrees',
      },
    },
    rimColor: {
      type: 'color', default: [0.25, 0.55, 1], uniform: 'rimColor',
      ui: {
        label: 'Rim light', control: 'color', category: 'light',
        hint: 'The colour of a second lamp, opposite and behind',
      },
    },
    ...orbit,
    groundColor: {
      type: 'color', default: [0.09, 0.1, 0.16], uniform: 'groundColor',
      ui: {
        label: 'Ground', control: 'color', category: 'ground',
        hint: 'The colour behind the scene',
        enabledBy: { param: 'groundOpacity', gt: 0 },
      },
    },
    groundOpacity: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'groundOpacity',
      ui: {
        label: 'Ground opacity', control: 'slider', category: 'ground',
        hint: 'At 0 the scene stands on nothing',
      },
    },
    overInput: {
      type: 'boolean', default: false, uniform: 'overInput',
      ui: {
        label: 'Over input', control: 'checkbox', category: 'ground',
        hint: 'Puts the picture that comes with the mesh behind the ground',
      },
    },
    speed: {
      type: 'int', default: 1, min: -4, max: 4, step: 1, uniform: 'speed',
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times that the camera goes round in a loop',
      },
    },
  },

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
