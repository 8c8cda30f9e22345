import { Effect } from '../../../runtime/effect.js'

export default new Effect({
  name: 'Lettering',
  namespace: 'synth',
  func: 'lettering',
  description: 'Text in any script, on a transparent ground',
  tags: ['text'],
  keywords: ['text', 'title', 'type', 'font', 'caption', 'typography', 'words'],
  externalTexture: 'textTex',

  globals: {
    text: {
      type: 'string', default: 'Weft', uniform: 'text',
      ui: {
        label: 'Text', control: 'text', category: 'text',
        hint: 'What it says',
        multiline: true,
      },
    },
    font: {
      type: 'string', default: 'Roboto', uniform: 'font',
      ui: {
        label: 'Font', control: 'text', category: 'text',
        hint: 'A family on this computer, or serif, sans-serif or monospace',
      },
    },
    size: {
      type: 'float', default: 0.3, min: 0.01, max: 1, step: 0.005, uniform: 'size', limits: [0, 4],
      ui: {
        label: 'Size', control: 'slider', category: 'text',
        hint: 'The size of the font, as a share of the height',
      },
    },
    weight: {
      type: 'int', default: 400, min: 100, max: 900, step: 10, uniform: 'weight',
      ui: {
        label: 'Weight', control: 'slider', category: 'text',
        hint: '400 is regular and 700 bold; a font that is not variable uses the nearest that it has',
      },
    },
    italic: {
      type: 'boolean', default: false, uniform: 'italic',
      ui: {
        label: 'Italic', control: 'checkbox', category: 'text',
        hint: 'Uses the italic of the family, if it has one',
      },
    },
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'text',
        hint: 'The colour of the letters',
      },
    },
    justify: {
      type: 'string', default: 'center', choices: { left: 'left', center: 'center', right: 'right' }, uniform: 'justify',
      ui: {
        label: 'Justify', control: 'dropdown', category: 'layout',
        hint: 'Which part of each line lies at the position',
      },
    },
    tracking: {
      type: 'float', default: 0, min: -0.1, max: 1, step: 0.005, uniform: 'tracking',
      ui: {
        label: 'Tracking', control: 'slider', category: 'layout',
        hint: 'Extra space between letters, as a share of the size',
      },
    },
    leading: {
      type: 'float', default: 1.2, min: 0.5, max: 3, step: 0.01, uniform: 'leading',
      ui: {
        label: 'Leading', control: 'slider', category: 'layout',
        hint: 'From one line to the next, as a share of the size',
      },
    },
    posX: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.001, uniform: 'posX',
      ui: {
        label: 'Position X', control: 'slider', category: 'placement',
        hint: 'From the left edge at 0 to the right edge at 1',
      },
    },
    posY: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.001, uniform: 'posY',
      ui: {
        label: 'Position Y', control: 'slider', category: 'placement',
        hint: 'From the top edge at 0 to the bottom edge at 1',
      },
    },
    rotation: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'rotation',
      ui: {
        label: 'Rotation', control: 'slider', category: 'placement',
        hint: 'Turns it clockwise about the position, in degrees',
      },
    },
  },

  handles: [
    { kind: 'angle', at: ['posX', 'posY'], space: 'topLeft', angle: 'rotation', clockwise: true },
    { kind: 'radius', at: ['posX', 'posY'], space: 'topLeft', size: 'size', scale: 0.5 },
  ],

  passes: [
    {
      name: 'lettering', program: 'lettering',
      inputs: { textTex: 'textTex' },
      outputs: { color: 'outputTex' },
    },
  ],
})
