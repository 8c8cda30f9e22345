import { Effect } from '../../../runtime/effect.js'
import { attributes, checkbox, givesScene, patchMesh, slider } from '../../common/objects.js'

const lit = { requires: { param: 'unlit', eq: false } }

export default new Effect(givesScene({
  name: 'Screen 3D',
  namespace: 'synth3d',
  func: 'screen3d',
  description: 'Starts a 3D scene with an upright plane that shows its input picture',
  keywords: ['scene', 'picture plane', 'image plane', 'card', 'billboard', 'video', 'poster'],
  defaultProgram: `search synth, synth3d, render

plasma()
  .screen3d()
  .renderScene()
  .write(o0)`,

  globals: {
    size: slider('screen')('Size', 0.8, [0.05, 4], 'Half its height; the picture gives its width', {
      limits: [0, null],
    }),
    unlit: checkbox('screen')('Own light', true, 'Shows the picture as it is, as a display does, and not as a print'),
    color: {
      type: 'color', default: [1, 1, 1],
      ui: { label: 'Tint', control: 'color', category: 'screen', hint: 'Multiplies the picture' },
    },
    roughness: slider('screen')('Roughness', 0.6, [0, 1], 'From a glossy print at 0 to a matt one at 1', {
      limits: [0, 1], ...lit,
    }),
    transparency: slider('screen')('Transparency', 0, [0, 1], 'Fades it out', { limits: [0, 1] }),
    wrap: { type: 'vec2', default: [1, 1], ui: { control: false } },
  },

  // It has many triangles, so that it can be bent.
  ...patchMesh({
    detail: 16, entryPoint: 'screen', uniforms: { detail: 16 }, inputs: { inputTex: 'inputTex' },
    counts: { object_translucent: '1' },
    sets: { object_colorMap: 'inputTex', ...attributes('unlit', 'color', 'roughness', 'transparency', 'wrap') },
  }),
}))
