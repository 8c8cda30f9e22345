// Returns a function that declares sliders in one category. They are hidden unless `requires` holds.
export const slider = (category, requires) => (label, value, [min, max], hint, more) => ({
  type: 'float', default: value, min, max, step: 0.005, requires, ...more,
  ui: { label, control: 'slider', category, hint },
})

const layout = slider('layout')
const inBox = { requires: { flow: 1 } }
const onPath = { requires: { flow: 2 } }

export const flow = {
  flow: {
    type: 'int', default: 0, choices: { point: 0, box: 1, path: 2 }, randChance: 0,
    ui: {
      label: 'Flow', control: 'dropdown', category: 'layout',
      hint: 'Sets the text at a point, wraps it in a box, or runs it along a path',
    },
  },
  boxWidth: layout('Box width', 0.8, [0, 1], 'As a share of the width', { ...inBox, limits: [0, null] }),
  boxHeight: layout('Box height', 0.7, [0, 1], 'As a share of the height', { ...inBox, limits: [0, null] }),
  boxAlign: {
    type: 'int', default: 1, choices: { top: 0, middle: 1, bottom: 2 }, ...inBox,
    ui: {
      label: 'Vertical', control: 'dropdown', category: 'layout',
      hint: 'Where the lines lie in the height of the box',
    },
  },
  path: {
    type: 'path', default: 'M -60 -20 C -30 20 30 20 60 -20', ...onPath,
    ui: { label: 'Path', category: 'layout', hint: 'The text runs along its first shape' },
  },
  pathSlide: layout('Slide', 0, [-1, 1], 'Moves the text along the path, as a share of its length', onPath),
  pathLift: layout('Lift', 0, [-1, 1], 'Raises the baseline off the path, as a share of the size', onPath),
  pathReverse: {
    type: 'boolean', default: false, ...onPath,
    ui: {
      label: 'Reverse', control: 'checkbox', category: 'layout',
      hint: 'Runs the text the other way, on the other side of the path',
    },
  },
}

const look = slider('outline')
const shade = slider('shadow', { shadow: true })

export const outline = {
  outlineWidth: look('Width', 0, [0, 0.2], 'How far it reaches outside the letters, as a share of the size', {
    step: 0.001, limits: [0, 1],
  }),
  outlineColor: {
    type: 'color', default: [0, 0, 0],
    ui: {
      label: 'Colour', control: 'color', category: 'outline',
      hint: 'The colour of the outline',
      enabledBy: 'outlineWidth',
    },
  },
  outlineOpacity: {
    type: 'float', default: 1, min: 0, max: 1, step: 0.005, limits: [0, 1],
    ui: {
      label: 'Opacity', control: 'slider', category: 'outline',
      hint: 'Fades the outline',
      enabledBy: 'outlineWidth',
    },
  },
  fillOpacity: look('Fill opacity', 1, [0, 1], 'Fades the letters and leaves their outline', {
    limits: [0, 1], randChance: 0,
  }),
}

export const shadow = {
  shadow: {
    type: 'boolean', default: false,
    ui: { label: 'Shadow', control: 'checkbox', category: 'shadow', hint: 'Casts a shadow behind the text' },
  },
  shadowColor: {
    type: 'color', default: [0, 0, 0], requires: { shadow: true },
    ui: { label: 'Colour', control: 'color', category: 'shadow', hint: 'The colour of the shadow' },
  },
  shadowOpacity: shade('Opacity', 0.6, [0, 1], 'How dark the shadow is', { limits: [0, 1] }),
  shadowAngle: shade('Angle', 60, [-180, 180], 'Which way it falls, in degrees clockwise from the right', { step: 1 }),
  shadowDistance: shade('Distance', 0.06, [0, 0.5], 'How far it falls, as a share of the size'),
  shadowSoftness: shade('Softness', 0.04, [0, 0.3], 'Its blur, as a share of the size', { limits: [0, 2] }),
}

// Each axis of a variable font has a tag and a value. The next pair shows once the last is in use.
export const axes = {}
for (let i = 1; i <= 6; i++) {
  const inUse = (axis) => ({ param: `axis${axis}`, neq: '' })
  axes[`axis${i}`] = {
    type: 'string', default: '', requires: i > 1 ? { or: [inUse(i - 1), inUse(i)] } : undefined,
    ui: {
      label: `Axis ${i}`, control: 'axis', pair: `axis${i}Value`, category: 'variableFont',
      hint: 'An axis of a variable font, such as its width',
    },
  }
  axes[`axis${i}Value`] = slider('variableFont', inUse(i))(
    `Value ${i}`, 0, [0, 1000], 'The place on that axis, in the units of the font', { step: 0.1, randChance: 0 },
  )
}
