import { Effect } from '../../../runtime/effect.js'

// The width of each of the three blurs, as a fraction of the radius.
const scales = { tight: 0.1, medium: 0.33, wide: 1 }

export default new Effect({
  name: 'Glow',
  namespace: 'filter',
  func: 'glow',
  description: 'Spills light from the bright parts of a picture',
  tags: ['blur', 'lens'],
  keywords: ['bloom', 'halo', 'halation', 'shine', 'glare'],

  globals: {
    intensity: {
      type: 'float', default: 1, min: 0, max: 6, step: 0.01, uniform: 'intensity', limits: [0, null],
      ui: {
        label: 'Intensity', control: 'slider', category: 'glow',
        hint: 'The strength of the light; 0 leaves the input as it is',
      },
    },
    radius: {
      type: 'float', default: 10, min: 1, max: 30, step: 0.1, uniform: 'radius', limits: [0, 100],
      ui: {
        label: 'Radius', control: 'slider', category: 'glow',
        hint: 'How far the light reaches, in percent of the shorter side',
      },
    },
    threshold: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'threshold',
      ui: {
        label: 'Threshold', control: 'slider', category: 'glow',
        hint: 'Only what is brighter than this glows',
      },
    },
    tint: {
      type: 'color', default: [1, 1, 1], uniform: 'tint',
      ui: {
        label: 'Tint', control: 'color', category: 'glow',
        hint: 'Colours the light',
      },
    },
  },

  handles: [{ kind: 'radius', size: 'radius', scale: 0.01 }],

  textures: {
    highlights: { width: '25%', height: '25%' },
    tightNarrow: { width: '25%', height: '25%' },
    tight: { width: '25%', height: '25%' },
    mediumNarrow: { width: '25%', height: '25%' },
    medium: { width: '25%', height: '25%' },
    wideNarrow: { width: '25%', height: '25%' },
    wide: { width: '25%', height: '25%' },
    halo: { width: '25%', height: '25%' },
  },

  passes: [
    {
      name: 'highlights', program: 'highlights',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'highlights' },
    },
    ...Object.entries(scales).flatMap(([name, glowScale]) => [
      {
        name: `${name}Across`, program: 'spread', uniforms: { glowScale, glowUpward: 0 },
        inputs: { source: 'highlights' },
        outputs: { color: `${name}Narrow` },
      },
      {
        name: `${name}Upward`, program: 'spread', uniforms: { glowScale, glowUpward: 1 },
        inputs: { source: `${name}Narrow` },
        outputs: { color: name },
      },
    ]),
    {
      name: 'gather', program: 'gather',
      uniforms: { tightScale: scales.tight, mediumScale: scales.medium, wideScale: scales.wide },
      inputs: { tight: 'tight', medium: 'medium', wide: 'wide' },
      outputs: { color: 'halo' },
    },
    {
      name: 'glow', program: 'glow',
      inputs: { inputTex: 'inputTex', halo: 'halo' },
      samplerTypes: { haloSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
