import { Effect } from '../../../runtime/effect.js'
import { orbit } from '../../common/controls.js'
import { clearance } from '../../common/passes.js'

export default new Effect({
  name: 'Volume Surface',
  namespace: 'render',
  func: 'volumeSurface',
  description: 'Draws a volume as a lit solid, with soft shadows',
  tags: ['3d'],
  defaultProgram: `search synth3d, filter3d, render

shapeVolume(shape: links)
  .volumeSurface(metal: 0.9, gloss: 0.85)
  .write(o0)`,
  outputGeo: 'geometry',
  outputTex3d: 'inputTex3d',

  globals: {
    threshold: {
      type: 'float', default: 0.5, min: 0.05, max: 0.95, step: 0.01, uniform: 'threshold',
      ui: {
        label: 'Threshold', control: 'slider', category: 'material',
        hint: 'The density at which the solid begins',
      },
    },
    color: {
      type: 'color', default: [0.95, 0.72, 0.42], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'material',
        hint: 'Multiplies any colour that it has already',
      },
    },
    metal: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'metal',
      ui: {
        label: 'Metal', control: 'slider', category: 'material',
        hint: 'From paint at 0 to a tinted mirror at 1',
      },
    },
    gloss: {
      type: 'float', default: 0.7, min: 0, max: 1, step: 0.01, uniform: 'gloss',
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
    shadows: {
      type: 'float', default: 0.85, min: 0, max: 1, step: 0.01, uniform: 'shadows',
      ui: {
        label: 'Shadows', control: 'slider', category: 'light',
        hint: 'How dark its shadows and hollows are',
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
    speed: {
      type: 'int', default: 1, min: -4, max: 4, step: 1, uniform: 'speed',
      ui: {
        label: 'Speed', control: 'slider', category: 'animation',
        hint: 'Times that the camera goes round in a loop',
      },
    },
  },

  textures: {
    ...clearance.textures,
    stepped: { width: 'screen', height: 'screen' },
    geometry: { width: 'screen', height: 'screen' },
  },

  passes: [
    ...clearance.passes,
    {
      name: 'march', program: 'march',
      drawBuffers: 2,
      inputs: { volume: 'inputTex3d', map: 'map' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'stepped', geometry: 'geometry' },
    },
    {
      name: 'outline', program: 'outline',
      inputs: { inputTex: 'stepped' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
