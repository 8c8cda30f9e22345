import { Effect } from '../../../runtime/effect.js'
import { clearance } from '../../common/passes.js'
import { inheritedVolumeSize, keyLight, orbit, orbitSpeed, sceneGround, volumeTexture } from '../../common/scene.js'

export default new Effect({
  name: 'Volume Cloud',
  namespace: 'render',
  func: 'volumeCloud',
  description: 'Draws a volume as smoke that scatters light and shades itself',
  tags: ['3d'],
  keywords: ['smoke', 'volumetric', 'fog'],
  defaultProgram: `search synth3d, filter3d, render

noiseVolume(style: billows, octaves: 4, roughness: 0.55)
  .volumeCloud()
  .write(o0)`,
  outputGeo: 'geometry',
  outputTex3d: 'inputTex3d',

  globals: {
    threshold: {
      type: 'float', default: 0.45, min: 0, max: 0.9, step: 0.01, uniform: 'threshold', limits: [0, 0.99],
      ui: {
        label: 'Threshold', control: 'slider', category: 'cloud',
        hint: 'The density below which the air is clear',
      },
    },
    thickness: {
      type: 'float', default: 0.6, min: 0.05, max: 1, step: 0.01, uniform: 'thickness',
      ui: {
        label: 'Thickness', control: 'slider', category: 'cloud',
        hint: 'From a haze to a cloud that hides all behind it',
      },
    },
    glow: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'glow', limits: [0, null],
      ui: {
        label: 'Glow', control: 'slider', category: 'cloud',
        hint: 'Makes its dense parts shine with their own colour',
      },
    },
    color: {
      type: 'color', default: [1, 0.86, 0.7], uniform: 'color',
      ui: {
        label: 'Light', control: 'color', category: 'light',
        hint: 'The colour of the lamp',
      },
    },
    shadeColor: {
      type: 'color', default: [0.22, 0.28, 0.5], uniform: 'shadeColor',
      ui: {
        label: 'Shade', control: 'color', category: 'light',
        hint: 'The colour of the light where the lamp does not reach',
      },
    },
    ...keyLight,
    ...orbit,
    ...sceneGround([0.1, 0.15, 0.3]),
    ...orbitSpeed(1),
    ...inheritedVolumeSize,
  },

  handles: [{ kind: 'orbit', angle: 'angle', tilt: 'tilt', size: 'distance' }],

  textures: {
    ...clearance.textures,
    daylight: { width: 32, height: 1024, format: 'r16float' },
    smoke: volumeTexture,
    light: { width: '50%', height: '50%' },
    geometry: { width: '50%', height: '50%' },
  },

  passes: [
    ...clearance.passes,
    {
      name: 'shadow', program: 'cloud', entryPoint: 'shadow',
      inputs: { volume: 'inputTex3d' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'daylight' },
    },
    {
      name: 'kindle', program: 'cloud', entryPoint: 'kindle',
      inputs: { volume: 'inputTex3d', source: 'daylight' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'smoke' },
    },
    {
      name: 'march', program: 'cloud', entryPoint: 'march',
      drawBuffers: 2,
      inputs: { volume: 'smoke', source: 'map' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'light', geometry: 'geometry' },
    },
    {
      name: 'show', program: 'cloud', entryPoint: 'show',
      inputs: { source: 'light' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
