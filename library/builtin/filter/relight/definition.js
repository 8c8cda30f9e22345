import { Effect } from '../../../runtime/effect.js'
import { heightField } from '../../common/controls.js'
import { softening } from '../../common/passes.js'

export default new Effect({
  name: 'Relight',
  namespace: 'filter',
  func: 'relight',
  description: 'Lights a picture as a raised, glossy surface',
  tags: ['edges', 'color'],
  keywords: ['lighting', 'lamp', 'specular', 'shading'],

  globals: {
    tex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasNormals',
      ui: {
        label: 'Normals', category: 'surface',
        hint: 'A normal map, to use in place of the height',
      },
    },
    ...heightField({ depth: 4, smoothing: 0.5 }),
    angle: {
      type: 'float', default: 135, min: -180, max: 180, step: 1, uniform: 'angle',
      ui: {
        label: 'Angle', control: 'slider', category: 'light',
        hint: 'Where the light comes from, anticlockwise from the right, in degrees',
      },
    },
    elevation: {
      type: 'float', default: 40, min: 5, max: 90, step: 1, uniform: 'elevation',
      ui: {
        label: 'Elevation', control: 'slider', category: 'light',
        hint: 'From grazing the surface to straight above it, in degrees',
      },
    },
    nearness: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'nearness',
      ui: {
        label: 'Nearness', control: 'slider', category: 'light',
        hint: 'From the even light of the sun at 0 to the pool of a close lamp at 1',
      },
    },
    lightColor: {
      type: 'color', default: [1, 0.95, 0.86], uniform: 'lightColor',
      ui: {
        label: 'Light', control: 'color', category: 'light',
        hint: 'The colour of the light',
      },
    },
    intensity: {
      type: 'float', default: 1, min: 0, max: 4, step: 0.01, uniform: 'intensity', limits: [0, null],
      ui: {
        label: 'Intensity', control: 'slider', category: 'light',
        hint: 'The strength of the light',
      },
    },
    ambient: {
      type: 'color', default: [0.3, 0.34, 0.44], uniform: 'ambient',
      ui: {
        label: 'Ambient', control: 'color', category: 'light',
        hint: 'The light that reaches the shadows',
      },
    },
    shine: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'shine', limits: [0, null],
      ui: {
        label: 'Shine', control: 'slider', category: 'material',
        hint: 'The strength of the highlights',
      },
    },
    gloss: {
      type: 'float', default: 0.55, min: 0, max: 1, step: 0.01, uniform: 'gloss', limits: [0, 1],
      ui: {
        label: 'Gloss', control: 'slider', category: 'material',
        hint: 'From broad, dull highlights to small, wet ones',
        enabledBy: { param: 'shine', gt: 0 },
      },
    },
    metal: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'metal', limits: [0, 1],
      ui: {
        label: 'Metal', control: 'slider', category: 'material',
        hint: 'Colours the highlights by the surface, and darkens the rest',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Laps of the light around the picture in each loop',
      },
    },
  },

  handles: [{ kind: 'angle', angle: 'angle' }],

  textures: {
    ...softening.textures,
  },

  passes: [
    ...softening.passes('relight'),
    {
      name: 'relight', program: 'relight', entryPoint: 'main',
      inputs: { inputTex: 'inputTex', soft: 'soft', tex: 'tex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
