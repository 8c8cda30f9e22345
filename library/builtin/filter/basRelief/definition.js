import { Effect } from '../../../runtime/effect.js'
import { heightField } from '../../common/controls.js'
import { softening } from '../../common/passes.js'

export default new Effect({
  name: 'Emboss',
  namespace: 'filter',
  func: 'basRelief',
  description: 'Presses a picture into relief, lit from one side',
  tags: ['edges'],
  keywords: ['bevel', 'engrave', 'stamp'],

  globals: {
    ...heightField({ depth: 3, smoothing: 0.25 }),
    angle: {
      type: 'float', default: 135, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'light',
        hint: 'Where the light comes from, anticlockwise from the right, in degrees',
      },
    },
    strength: {
      type: 'float', default: 0.8, min: 0, max: 1, step: 0.01, uniform: 'strength', limits: [0, 1],
      ui: {
        label: 'Strength', control: 'slider', category: 'light',
        hint: 'The contrast between lit and shaded slopes',
      },
    },
    keepColor: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'keepColor', limits: [0, 1],
      ui: {
        label: 'Keep colour', control: 'slider', category: 'light',
        hint: 'From plain plaster at 0 to the colours of the input at 1',
      },
    },
    color: {
      type: 'color', default: [0.62, 0.6, 0.57], uniform: 'color',
      ui: {
        label: 'Plaster', control: 'color', category: 'light',
        hint: 'The colour of flat areas',
        enabledBy: { param: 'keepColor', lt: 1 },
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  textures: {
    ...softening.textures,
  },

  passes: [
    ...softening.passes('basRelief'),
    {
      name: 'basRelief', program: 'basRelief', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', soft: 'soft' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
