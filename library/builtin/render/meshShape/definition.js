import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Mesh Shape',
  namespace: 'render',
  func: 'meshShape',
  description: 'Makes a mesh: a knot, ring, ribbon, sphere, box or shell',
  tags: ['3d', 'mesh', 'geometric'],
  keywords: ['primitive', 'torus', 'sphere', 'cube'],
  defaultProgram: `search render

meshShape(shape: shell, twists: 4, waves: 30, ripple: 0, thickness: 0.7, detail: 16)
  .meshSurface(color: #7fe0d0, faceted: true, zoom: 1.1)
  .write(o0)`,

  globals: {
    shape: {
      type: 'int', default: 0, uniform: 'shape', choices: { knot: 0, ring: 1, ribbon: 2, sphere: 3, box: 4, shell: 5 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'shape',
        hint: 'Which surface is made',
      },
    },
    loops: {
      type: 'int', default: 2, min: 1, max: 5, step: 1, uniform: 'loops',
      ui: {
        label: 'Loops', control: 'slider', category: 'shape',
        hint: 'Times that the knot goes round the centre',
        enabledBy: { param: 'shape', eq: 0 },
      },
    },
    twists: {
      type: 'int', default: 3, min: 1, max: 9, step: 1, uniform: 'twists',
      ui: {
        label: 'Twists', control: 'slider', category: 'shape',
        hint: 'Times that the knot winds, the ribbon half turns or the shell coils',
        enabledBy: { param: 'shape', in: [0, 2, 5] },
      },
    },
    thickness: {
      type: 'float', default: 0.5, min: 0.05, max: 1, step: 0.01, uniform: 'thickness',
      ui: {
        label: 'Thickness', control: 'slider', category: 'shape',
        hint: 'How plump it is',
        enabledBy: { param: 'shape', neq: 3 },
      },
    },
    detail: {
      type: 'int', default: 60, min: 4, max: 60, step: 1, uniform: 'detail',
      ui: {
        label: 'Detail', control: 'slider', category: 'shape',
        hint: 'Rows of triangles; there are three times as many columns',
      },
    },
    ripple: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'ripple',
      ui: {
        label: 'Ripple', control: 'slider', category: 'ripple',
        hint: 'The height of waves on its surface',
      },
    },
    waves: {
      type: 'int', default: 14, min: 1, max: 30, step: 1, uniform: 'waves', limits: [1, null],
      ui: {
        label: 'Waves', control: 'slider', category: 'ripple',
        hint: 'How many there are along it',
        enabledBy: { param: 'ripple', gt: 0 },
      },
    },
    speed: {
      type: 'int', default: 2, min: -4, max: 4, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Waves that pass any place in a loop',
        enabledBy: { param: 'ripple', gt: 0 },
      },
    },
  },

  textures: {
    grid: { width: 183, height: 63, format: 'rgba32float' },
    global_mesh0_positions: { width: 256, height: 256, format: 'rgba32float' },
    global_mesh0_normals: { width: 256, height: 256, format: 'rgba32float' },
    global_mesh0_uvs: { width: 256, height: 256, format: 'rgba32float' },
  },

  passes: [
    {
      name: 'shape', program: 'shape',
      outputs: { color: 'grid' },
    },
    {
      name: 'triangulate', program: 'triangulate',
      drawBuffers: 3,
      inputs: { grid: 'grid' },
      outputs: { position: 'global_mesh0_positions', normal: 'global_mesh0_normals', uv: 'global_mesh0_uvs' },
    },
    {
      name: 'preview', program: '../../common/preview',
      drawMode: 'triangles', count: 'input', clear: true,
      inputs: { meshPositions: 'global_mesh0_positions', meshNormals: 'global_mesh0_normals' },
      outputs: { color: 'outputTex' },
    },
  ],
})
