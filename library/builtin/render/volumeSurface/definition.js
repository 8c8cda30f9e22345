import { Effect } from '../../../runtime/effect.js'
import { clearance } from '../../common/passes.js'
import { keyLight, material, orbit, orbitSpeed, rimLight, sceneGround } from '../../common/scene.js'

export default new Effect({
  name: 'Volume Surface',
  namespace: 'render',
  func: 'volumeSurface',
  description: 'Draws a volume as a lit solid, with soft shadows',
  tags: ['3d'],
  keywords: ['raymarch', 'isosurface', 'render volume'],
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
    ...material({ color: [0.95, 0.72, 0.42], metal: 0, gloss: 0.7 }),
    ...keyLight,
    ...rimLight,
    shadows: {
      type: 'float', default: 0.85, min: 0, max: 1, step: 0.01, uniform: 'shadows', limits: [0, 1],
      ui: {
        label: 'Shadows', control: 'slider', category: 'light',
        hint: 'How dark its shadows and hollows are',
      },
    },
    ...orbit,
    ...sceneGround([0.09, 0.1, 0.16]),
    ...orbitSpeed(1),
  },

  handles: [{ kind: 'orbit', angle: 'angle', tilt: 'tilt', size: 'distance' }],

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
      name: 'outline', program: '../../common/outline',
      inputs: { inputTex: 'stepped' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
