import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Data Glitch',
  namespace: 'filter',
  func: 'dataGlitch',
  description: 'Bursts of torn rows, misplaced blocks and broken colour',
  tags: ['glitch', 'pixel'],
  keywords: ['datamosh', 'corrupt', 'digital damage'],

  globals: {
    amount: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'amount',
      ui: {
        label: 'Amount', control: 'slider', category: 'damage',
        hint: 'How much of the picture breaks; 0 leaves the input as it is',
      },
    },
    tearing: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'tearing',
      ui: {
        label: 'Tearing', control: 'slider', category: 'damage',
        hint: 'How far rows slip sideways',
      },
    },
    blocks: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.01, uniform: 'blocks',
      ui: {
        label: 'Blocks', control: 'slider', category: 'damage',
        hint: 'How many blocks are misplaced or smeared',
      },
    },
    split: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'split',
      ui: {
        label: 'Split', control: 'slider', category: 'damage',
        hint: 'How far red and blue part in broken places',
      },
    },
    corruption: {
      type: 'float', default: 0.4, min: 0, max: 1, step: 0.01, uniform: 'corruption',
      ui: {
        label: 'Corruption', control: 'slider', category: 'damage',
        hint: 'How many blocks get the wrong colours',
      },
    },
    scale: {
      type: 'float', default: 12, min: 2, max: 60, step: 0.01, uniform: 'scale',
      ui: {
        label: 'Scale', control: 'slider', category: 'damage',
        hint: 'Rows across the shorter side of the picture',
      },
    },
    seed: {
      type: 'int', default: 1, min: 0, max: 999, step: 1, uniform: 'seed', limits: [0, 1000000],
      ui: {
        label: 'Seed', control: 'slider', category: 'damage',
        hint: 'Picks another pattern of the same kind',
      },
    },
    rate: {
      type: 'int', default: 80, min: 0, max: 600, step: 1, uniform: 'rate', limits: [0, null],
      ui: {
        label: 'Rate', control: 'slider', category: 'motion',
        hint: 'Changes of the damage in each loop; 0 holds still',
      },
    },
    calm: {
      type: 'float', default: 0.3, min: 0, max: 1, step: 0.01, uniform: 'calm',
      ui: {
        label: 'Calm', control: 'slider', category: 'motion',
        hint: 'The share of the time that passes between bursts',
        enabledBy: { param: 'rate', gt: 0 },
      },
    },
  },

  passes: [
    {
      name: 'dataGlitch', program: 'dataGlitch',
      inputs: { inputTex: 'inputTex' },
      samplerTypes: { inputSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
