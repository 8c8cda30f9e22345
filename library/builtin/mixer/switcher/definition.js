import { Effect } from '../../../runtime/effect.js'

const picture = (index, isWired) => ({
  type: 'surface', default: 'none', colorModeUniform: isWired,
  ui: {
    label: `Picture ${index}`, category: 'pictures',
    hint: `Shown at index ${index}; the input is picture 0`,
  },
})

export default new Effect({
  name: 'Switch',
  namespace: 'mixer',
  func: 'switcher',
  description: 'Shows one of any number of pictures, and goes to another on the beat',
  tags: ['blend', 'util'],
  keywords: ['crossfade', 'select', 'cut', 'dissolve', 'clip', 'launch', 'deck', 'transition'],

  globals: {
    tex: picture(1, 'hasFirst'),
    tex2: picture(2, 'hasSecond'),
    tex3: picture(3, 'hasThird'),
    index: {
      type: 'float', default: 0, min: 0, max: 3, step: 0.01, uniform: 'index', limits: [null, null],
      ui: {
        label: 'Index', control: 'slider', category: 'choice',
        hint: 'The picture that shows; past the last one wired, it starts again',
      },
    },
    crossfade: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'crossfade',
      ui: {
        label: 'Crossfade', control: 'slider', category: 'choice',
        hint: 'Makes Index a fader: from a cut halfway between two indices to a fade all the way',
      },
    },
    speed: {
      type: 'int', default: 0, min: -8, max: 8, step: 1, uniform: 'speed', rateOf: 'time', limits: [null, null],
      ui: {
        label: 'Speed', control: 'slider', category: 'motion',
        hint: 'Rounds of all the pictures in each loop',
      },
    },
    quantise: {
      type: 'int', default: 0, uniform: 'switchQuantise',
      choices: { off: 0, quarterBeat: 1, halfBeat: 2, beat: 3, bar: 4, twoBars: 5, fourBars: 6 },
      ui: {
        label: 'Quantise', control: 'dropdown', category: 'launch', enabledBy: { param: 'crossfade', eq: 0 },
        hint: 'A new index waits for the next of these',
      },
    },
    beats: {
      type: 'float', default: 0, min: 0, max: 16, step: 0.25, uniform: 'switchBeats', limits: [0, null],
      ui: {
        label: 'Beats', control: 'slider', category: 'launch', enabledBy: { param: 'crossfade', eq: 0 },
        hint: 'The length of the transition to a new index; 0 is a cut',
      },
    },
    restart: {
      type: 'boolean', default: false, uniform: 'switchRestart',
      ui: {
        label: 'Restart', control: 'checkbox', category: 'launch',
        hint: 'Each picture plays from its start when it comes in, and stands still while it is hidden',
      },
    },
    transition: {
      type: 'surface', default: 'none', uniform: 'switchTransition',
      ui: {
        label: 'Transition', category: 'launch',
        hint: 'A mixer, such as Wipe, that makes the transition in place of a fade',
      },
    },
  },

  // This pass is for other hosts. It mixes four pictures, and knows nothing of beats. In Weft the planner replaces it.
  passes: [
    {
      name: 'switcher', program: 'switcher',
      inputs: { inputTex: 'inputTex', tex: 'tex', tex2: 'tex2', tex3: 'tex3' },
      outputs: { color: 'outputTex' },
    },
  ],
})
