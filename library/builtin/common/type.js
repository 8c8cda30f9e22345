// The controls that flat and solid text share.

export const type = {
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
      label: 'Font', control: 'font', category: 'text',
      hint: 'A font of the project or of this computer',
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
  justify: {
    type: 'string', default: 'center', uniform: 'justify',
    choices: { left: 'left', center: 'center', right: 'right', full: 'full' },
    ui: {
      label: 'Justify', control: 'dropdown', category: 'layout',
      hint: 'Aligns the lines. Full stretches them across a box or along a path',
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
}
