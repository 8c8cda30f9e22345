import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Variable Blur',
  namespace: 'mixer',
  func: 'variableBlur',
  description: 'Blurs each part of the input as much as a second picture directs',
  tags: ['blur', 'lens'],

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
      type: 'float', default: 2.5, min: 0, max: 25, step: 0.05, uniform: 'radius',
      ui: {
        label: 'Radius', control: 'slider', category: 'blur',
        hint: 'The standard deviation of the strongest blur, in percent of the shorter side',
      },
    },
  },

  textures: {
    light: { width: 'screen', height: 'screen' },
    slightNarrow: { width: 'screen', height: 'screen' },
    slight: { width: 'screen', height: 'screen' },
    mildNarrow: { width: 'screen', height: 'screen' },
    mild: { width: 'screen', height: 'screen' },
    strongNarrow: { width: 'screen', height: 'screen' },
    strong: { width: 'screen', height: 'screen' },
    fullNarrow: { width: 'screen', height: 'screen' },
    full: { width: 'screen', height: 'screen' },
  },

  passes: [
    {
      name: 'toLight', program: 'variableBlur', entryPoint: 'toLight',
      inputs: { source: 'inputTex' },
      outputs: { color: 'light' },
    },
    {
      name: 'slightAcross', program: 'variableBlur', entryPoint: 'slightAcross',
      inputs: { source: 'light' },
      outputs: { color: 'slightNarrow' },
    },
    {
      name: 'slightUpward', program: 'variableBlur', entryPoint: 'slightUpward',
      inputs: { source: 'slightNarrow' },
      outputs: { color: 'slight' },
    },
    {
      name: 'mildAcross', program: 'variableBlur', entryPoint: 'mildAcross',
      inputs: { source: 'light' },
      outputs: { color: 'mildNarrow' },
    },
    {
      name: 'mildUpward', program: 'variableBlur', entryPoint: 'mildUpward',
      inputs: { source: 'mildNarrow' },
      outputs: { color: 'mild' },
    },
    {
      name: 'strongAcross', program: 'variableBlur', entryPoint: 'strongAcross',
      inputs: { source: 'light' },
      outputs: { color: 'strongNarrow' },
    },
    {
      name: 'strongUpward', program: 'variableBlur', entryPoint: 'strongUpward',
      inputs: { source: 'strongNarrow' },
      outputs: { color: 'strong' },
    },
    {
      name: 'fullAcross', program: 'variableBlur', entryPoint: 'fullAcross',
      inputs: { source: 'light' },
      outputs: { color: 'fullNarrow' },
    },
    {
      name: 'fullUpward', program: 'variableBlur', entryPoint: 'fullUpward',
      inputs: { source: 'fullNarrow' },
      outputs: { color: 'full' },
    },
    {
      name: 'variableBlur', program: 'variableBlur', entryPoint: 'main',
      inputs: { source: 'light', slight: 'slight', mild: 'mild', strong: 'strong', full: 'full', tex: 'tex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
