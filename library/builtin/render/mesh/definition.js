import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Mesh',
  namespace: 'render',
  func: 'mesh',
  description: 'A model from an OBJ file',
  tags: ['3d', 'mesh'],
  keywords: ['obj', '3d model', 'import'],
  defaultProgram: `search render

mesh()
  .meshSurface(faceted: true)
  .write(o0)`,
  externalMesh: 'mesh0',

  globals: {
    file: {
      type: 'file', accept: 'mesh',
      ui: {
        label: 'File', control: 'file', category: 'source',
        hint: 'A Wavefront OBJ file',
      },
    },
    fit: {
      type: 'boolean', default: true, uniform: 'meshFit',
      ui: {
        label: 'Fit', control: 'checkbox', category: 'source',
        hint: 'Centres the model and scales it to fill the view',
      },
    },
  },

  passes: [
    {
      name: 'mesh', program: '../../common/preview',
      drawMode: 'triangles', count: 'input', clear: true,
      inputs: { meshPositions: 'global_mesh0_positions', meshNormals: 'global_mesh0_normals' },
      outputs: { color: 'outputTex' },
    },
  ],
})
