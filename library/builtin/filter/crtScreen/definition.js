import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'CRT Screen',
  namespace: 'filter',
  func: 'crtScreen',
  description: 'A curved picture tube, with scan lines and coloured phosphors',
  tags: ['video', 'lens', 'pixel'],
  keywords: ['scanlines', 'tv', 'television', 'monitor', 'retro'],

  globals: {
    lines: {
      type: 'int', default: 90, min: 8, max: 540, step: 1, uniform: 'lines', limits: [1, null],
      ui: {
        label: 'Lines', control: 'slider', category: 'beam',
        hint: 'Scan lines across the shorter side of the picture',
      },
    },
    scanlines: {
      type: 'float', default: 0.75, min: 0, max: 1, step: 0.01, uniform: 'scanlines',
      ui: {
        label: 'Scan lines', control: 'slider', category: 'beam',
        hint: 'How dark the gaps between the lines are',
      },
    },
    bleed: {
      type: 'float', default: 0.2, min: 0, max: 1, step: 0.01, uniform: 'bleed',
      ui: {
        label: 'Bleed', control: 'slider', category: 'beam',
        hint: 'How far red and blue miss their marks',
      },
    },
    brightness: {
      type: 'float', default: 1.15, min: 0.5, max: 2, step: 0.01, uniform: 'brightness',
      ui: {
        label: 'Brightness', control: 'slider', category: 'beam',
        hint: 'Makes up for the light that the mask takes',
      },
    },
    mask: {
      type: 'int', default: 0, uniform: 'mask',
      choices: { grille: 0, slots: 1, dots: 2 },
      ui: {
        label: 'Mask', control: 'dropdown', category: 'phosphors',
        hint: 'Upright stripes, staggered bricks, or triads of dots',
        enabledBy: { param: 'maskDepth', gt: 0 },
      },
    },
    maskDepth: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'maskDepth',
      ui: {
        label: 'Depth', control: 'slider', category: 'phosphors',
        hint: 'How strongly the red, green and blue phosphors show',
      },
    },
    curvature: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'curvature',
      ui: {
        label: 'Curvature', control: 'slider', category: 'tube',
        hint: 'Bulges the glass and rounds its corners',
      },
    },
    vignette: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'vignette',
      ui: {
        label: 'Vignette', control: 'slider', category: 'tube',
        hint: 'Darkens the edges of the tube',
      },
    },
    bezel: {
      type: 'boolean', default: true, uniform: 'bezel',
      ui: {
        label: 'Bezel', control: 'checkbox', category: 'tube',
        hint: 'Black around the tube; off, it is transparent',
      },
    },
    hum: {
      type: 'float', default: 0.25, min: 0, max: 1, step: 0.01, uniform: 'hum',
      ui: {
        label: 'Hum', control: 'slider', category: 'motion',
        hint: 'A dark band that rolls up the screen',
      },
    },
    speed: {
      type: 'int', default: 2, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Bands that pass in each loop',
        enabledBy: { param: 'hum', gt: 0 },
      },
    },
  },

  passes: [
    {
      name: 'crtScreen', program: 'crtScreen',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
