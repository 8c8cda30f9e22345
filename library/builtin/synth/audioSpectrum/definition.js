import { Effect } from '../../../runtime/effect.js'
import { ground, idleWave } from '../../common/controls.js'

export default new Effect({
  name: 'Audio Spectrum',
  namespace: 'synth',
  func: 'audioSpectrum',
  description: 'The frequencies of the audio input, as bars with falling peaks',
  tags: ['audio'],
  keywords: ['fft', 'equalizer', 'analyser', 'sound', 'music', 'visualizer'],

  globals: {
    bands: {
      type: 'int', default: 40, min: 4, max: 128, step: 1, uniform: 'bands',
      ui: {
        label: 'Bands', control: 'slider', category: 'sound',
        hint: 'How many bars there are',
      },
    },
    gain: {
      type: 'float', default: 1, min: 0, max: 4, step: 0.01, uniform: 'gain',
      ui: {
        label: 'Gain', control: 'slider', category: 'sound',
        hint: 'Magnifies the sound',
      },
    },
    bass: {
      type: 'float', default: 0.6, min: 0, max: 1, step: 0.01, uniform: 'bass',
      ui: {
        label: 'Bass detail', control: 'slider', category: 'sound',
        hint: 'Gives more of the bars to low notes; 0 spaces them evenly in frequency',
      },
    },
    fall: {
      type: 'float', default: 6, min: 0, max: 50, step: 0.5, uniform: 'fall',
      ui: {
        label: 'Fall', control: 'slider', category: 'sound',
        hint: 'How long a peak takes to fall from the top, in percent of the loop; 0 hides the peaks',
      },
    },
    shape: {
      type: 'int', default: 0, uniform: 'shape',
      choices: { bars: 0, mirrored: 1, ring: 2 },
      ui: {
        label: 'Shape', control: 'dropdown', category: 'bars',
        hint: 'Standing on a floor, growing both ways from the middle, or around a circle',
      },
    },
    size: {
      type: 'float', default: 0.8, min: 0.1, max: 1, step: 0.01, uniform: 'size',
      ui: {
        label: 'Size', control: 'slider', category: 'bars',
        hint: 'The length of a full bar, as a share of the room that there is',
      },
    },
    gap: {
      type: 'float', default: 0.3, min: 0, max: 0.9, step: 0.01, uniform: 'gap',
      ui: {
        label: 'Gap', control: 'slider', category: 'bars',
        hint: 'The space between bars, as a fraction of a bar',
      },
    },
    rounding: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'rounding',
      ui: {
        label: 'Rounding', control: 'slider', category: 'bars',
        hint: 'Rounds the ends of the bars',
      },
    },
    segments: {
      type: 'int', default: 0, min: 0, max: 48, step: 1, uniform: 'segments', limits: [0, null],
      ui: {
        label: 'Segments', control: 'slider', category: 'bars',
        hint: 'Cuts a full bar into that many lamps; 0 leaves it whole',
      },
    },
    startColor: {
      type: 'color', default: [0.15, 0.55, 1], uniform: 'startColor',
      ui: {
        label: 'Start', control: 'color', category: 'colours',
        hint: 'The colour at the foot of a bar',
      },
    },
    endColor: {
      type: 'color', default: [1, 0.4, 0.6], uniform: 'endColor',
      ui: {
        label: 'End', control: 'color', category: 'colours',
        hint: 'The colour at its tip',
      },
    },
    ...ground([0.02, 0.025, 0.07]),
    ...idleWave,
  },

  textures: {
    levels: { width: 128, height: 1, format: 'rg32float' },
  },

  passes: [
    {
      name: 'measure', program: 'measure',
      inputs: { levels: 'levels' },
      outputs: { color: 'levels' },
    },
    {
      name: 'draw', program: 'draw',
      inputs: { levels: 'levels' },
      outputs: { color: 'outputTex' },
    },
  ],
})
