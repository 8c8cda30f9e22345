// What the effects that draw copies on a flat picture share.
import { copyUniforms, counter, dropdown, noDepth, slider } from './copies.js'

const LETTERS = 4
const PICTURE = 5

const shapeIs = (...shapes) => ({ requires: { param: 'shape', in: shapes } })
const measure = slider('copy')
const text = (label, value, control, hint) => ({
  type: 'string', default: value, ...shapeIs(LETTERS), ui: { label, control, category: 'copy', hint },
})

// What each copy shows.
export const copyItem = ({ shape, size }) => ({
  shape: dropdown('copy')(
    'Shape', shape, { circle: 0, box: 1, polygon: 2, star: 3, letters: LETTERS, picture: PICTURE },
    'What each copy shows',
  ),
  // The text would take the uniform `size` as its own.
  size: measure('Size', size, [0, 30], 'The height of a copy, in percent of the shorter side', {
    uniform: 'copySize', limits: [0, 400],
  }),
  turn: measure('Turn', 0, [-180, 180], 'Turns every copy anticlockwise, in degrees', { step: 1 }),
  sides: counter('copy')('Sides', 5, [3, 32], 'The sides of a polygon, or the points of a star', {
    limits: [3, null], ...shapeIs(2, 3),
  }),
  inset: measure('Inset', 0.5, [0, 0.95], 'How deep the notches of a star go', { limits: [0, 1], ...shapeIs(3) }),
  stretch: measure('Stretch', 0, [0, 8], 'Length added to make a capsule or an oblong, in heights', {
    limits: [0, null], ...shapeIs(0, 1),
  }),
  rounding: measure('Rounding', 0, [0, 1], 'Rounds the corners', { limits: [0, 1], ...shapeIs(1, 2, 3) }),
  outline: measure('Outline', 0, [0, 2], 'Draws only a line of this width, in percent of the shorter side', {
    limits: [0, null], ...shapeIs(0, 1, 2, 3),
  }),
  text: text('Text', 'Weft', 'text', 'The copies show its parts in turn'),
  font: text('Font', 'Roboto', 'font', 'A font of the project or of this computer'),
  weight: counter('copy')('Weight', 400, [100, 900], '400 is regular and 700 bold', { step: 10, ...shapeIs(LETTERS) }),
  part: dropdown('copy')('Each shows', 1, { whole: 0, letter: 1, word: 2 }, 'The part of the text in one copy', {
    uniform: 'animate', ...shapeIs(LETTERS),
  }),
  picture: {
    type: 'surface', default: 'none',
    ui: {
      label: 'Picture', category: 'copy', hint: 'What each copy shows, if the shape is a picture',
      enabledBy: shapeIs(PICTURE).requires,
    },
  },
  tint: measure('Tint', 0, [0, 1], 'How much the picture takes the colour of its copy', {
    limits: [0, 1], ...shapeIs(PICTURE),
  }),
  opacity: measure('Opacity', 1, [0, 1], 'The opacity of each copy', { limits: [0, 1] }),
})

export const sunset = [[0, '#ffd166'], [0.5, '#ef476f'], [1, '#7b5cff']]

// Returns a pass that draws copies over what its output holds. `inputs` are those of the layout.
export const drawCopies = (inputs, fields) => ({
  program: '../../common/flatCopies', entryPoint: 'main',
  drawMode: 'billboards', blend: ['one', 'one-minus-src-alpha'],
  inputs: { ...inputs, glyphTable: 'glyphTable', picture: 'picture' },
  uniforms: { ...copyUniforms, ...noDepth },
  samplerTypes: { pictureSampler: 'linear', picture: 'linear mipmap' },
  outputs: { color: 'outputTex' },
  ...fields,
})
