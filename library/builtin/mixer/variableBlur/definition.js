import { Effect } from '../../../runtime/effect.js'

const blurs = ['slight', 'mild', 'strong', 'full']
const half = { width: '50%', height: '50%' }
const step = (name, source, color) => ({ name, program: 'variableBlur', entryPoint: name, inputs: { source }, outputs: { color } })

export default new Effect({
  name: 'Variable Blur',
  namespace: 'mixer',
  func: 'variableBlur',
  description: 'Blurs each part of the input as much as a second picture directs',
  tags: ['blur', 'lens'],
  keywords: ['compound blur', 'tilt shift', 'masked blur'],

  globals: {
    tex: {
      type: 'surface', default: 'none', colorModeUniform: 'hasMap',
      ui: {
        label: 'Map', category: 'map',
        hint: 'The picture that says how much each part is blurred',
      },
    },
    channel: {
      type: 'int', default: 0, uniform: 'channel',
      choices: { lightness: 0, alpha: 1, red: 2, green: 3, blue: 4 },
      ui: {
        label: 'Channel', control: 'dropdown', category: 'map',
        hint: 'The channel of the map that is read',
      },
    },
    focus: {
      type: 'float', default: 0, min: 0, max: 1, step: 0.01, uniform: 'focus',
      ui: {
        label: 'Focus', control: 'slider', category: 'map',
        hint: 'The value of the map that stays sharp',
      },
    },
    depth: {
      type: 'float', default: 0, min: 0, max: 0.9, step: 0.01, uniform: 'depth',
      ui: {
        label: 'Depth of focus', control: 'slider', category: 'map',
        hint: 'How far from that value the picture is still sharp',
      },
    },
    radius: {
      type: 'float', default: 2.5, min: 0, max: 25, step: 0.05, uniform: 'radius', limits: [0, 100],
      ui: {
        label: 'Radius', control: 'slider', category: 'blur',
        hint: 'The standard deviation of the strongest blur, in percent of the shorter side',
      },
    },
  },

  handles: [{ kind: 'radius', size: 'radius', scale: 0.01 }],

  textures: {
    light: half,
    ...Object.fromEntries(blurs.flatMap((blur) => [[`${blur}Narrow`, half], [`${blur}Columns`, half], [blur, half]])),
  },

  passes: [
    {
      name: 'shrink', program: 'variableBlur', entryPoint: 'shrink',
      inputs: { source: 'inputTex' },
      outputs: { color: 'light' },
    },
    ...blurs.flatMap((blur) => [
      step(`${blur}Across`, 'light', `${blur}Narrow`),
      step(`${blur}Upward`, `${blur}Narrow`, `${blur}Columns`),
      step(`${blur}Widen`, `${blur}Columns`, blur),
    ]),
    {
      name: 'variableBlur', program: 'variableBlur', entryPoint: 'main',
      inputs: { source: 'inputTex', slight: 'slight', mild: 'mild', strong: 'strong', full: 'full', tex: 'tex' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'outputTex' },
    },
  ],
})
