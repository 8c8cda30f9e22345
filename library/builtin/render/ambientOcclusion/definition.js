import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Ambient Occlusion',
  namespace: 'render',
  func: 'ambientOcclusion',
  description: 'Darkens the creases and hollows of a 3D picture',
  tags: ['3d', 'geometry'],
  keywords: ['ao', 'ssao', 'contact shadows'],
  defaultProgram: `search synth3d, filter3d, render

meshShape(loops: 3, twists: 7, thickness: 0.45, ripple: 0)
  .meshSurface(color: #f2ede4, metal: 0, gloss: 0.2, groundColor: #8a93a8)
  .ambientOcclusion()
  .write(o0)`,

  globals: {
    amount: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'amount', limits: [0, 1],
      ui: {
        label: 'Amount', control: 'slider', category: 'shade',
        hint: 'How dark a hollow gets',
      },
    },
    radius: {
      type: 'float', default: 8, min: 1, max: 25, step: 0.1, uniform: 'radius',
      ui: {
        label: 'Radius', control: 'slider', category: 'shade',
        hint: 'How far to look for walls, in percent of the shorter side',
        enabledBy: { param: 'amount', gt: 0 },
      },
    },
    color: {
      type: 'color', default: [0.08, 0.03, 0.12], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'shade',
        hint: 'What the deepest hollows are multiplied by',
        enabledBy: { param: 'amount', gt: 0 },
      },
    },
  },

  textures: {
    shade: { width: '50%', height: '50%', format: 'rg32float' },
  },

  passes: [
    {
      name: 'measure', program: 'ambientOcclusion', entryPoint: 'measure',
      inputs: { source: 'inputGeo' },
      outputs: { color: 'shade' },
    },
    {
      name: 'darken', program: 'ambientOcclusion', entryPoint: 'darken',
      inputs: { inputTex: 'inputTex', source: 'inputGeo', shade: 'shade' },
      outputs: { color: 'outputTex' },
    },
  ],
})
