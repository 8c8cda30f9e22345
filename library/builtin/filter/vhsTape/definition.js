import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'VHS Tape',
  namespace: 'filter',
  func: 'vhsTape',
  description: 'A worn videotape: smeared colour, wobble, snow and tracking noise',
  tags: ['video', 'glitch', 'noise'],
  keywords: ['vcr', 'camcorder', 'analogue', 'retro'],

  globals: {
    softness: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'softness',
      ui: {
        label: 'Softness', control: 'slider', category: 'signal',
        hint: 'Blurs the picture sideways, with a bright echo at edges',
      },
    },
    bleed: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'bleed',
      ui: {
        label: 'Bleed', control: 'slider', category: 'signal',
        hint: 'Smears colour to the right of its edges',
      },
    },
    fade: {
      type: 'float', default: 0.35, min: 0, max: 1, step: 0.01, uniform: 'fade',
      ui: {
        label: 'Fade', control: 'slider', category: 'signal',
        hint: 'Lifts the blacks and dulls the colours',
      },
    },
    wobble: {
      type: 'float', default: 0.35, min: 0, max: 1, step: 0.01, uniform: 'wobble',
      ui: {
        label: 'Wobble', control: 'slider', category: 'wear',
        hint: 'Shakes the lines from side to side',
      },
    },
    tracking: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'tracking',
      ui: {
        label: 'Tracking', control: 'slider', category: 'wear',
        hint: 'A torn band that rolls through, and a torn bottom edge',
      },
    },
    snow: {
      type: 'float', default: 0.35, min: 0, max: 1, step: 0.01, uniform: 'snow',
      ui: {
        label: 'Snow', control: 'slider', category: 'wear',
        hint: 'Streaky noise and white dropouts',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'wear',
        hint: 'Picks another pattern of the same kind',
      },
    },
    rate: {
      type: 'int', default: 300, min: 0, max: 600, step: 1, uniform: 'rate', limits: [0, null],
      ui: {
        label: 'Rate', control: 'slider', category: 'motion',
        hint: 'Fresh patterns of noise in each loop; 0 holds still',
      },
    },
    speed: {
      type: 'int', default: 1, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'travel', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Passes of the torn band in each loop',
        enabledBy: { param: 'tracking', gt: 0 },
      },
    },
  },

  passes: [
    {
      name: 'vhsTape', program: 'vhsTape',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      uniforms: { travel: 'time' },
      outputs: { color: 'outputTex' },
    },
  ],
})
