// The parameters that animate the text by letter, word or line.
import { slider } from './controls.js'

const animated = { param: 'animate', gt: 0 }
const motionIs = (...motions) => ({ and: [animated, { param: 'motion', in: motions }] })
const timed = motionIs(0, 1, 3)
const ranged = motionIs(2)

const choice = (label, choices, value, hint, requires) => ({
  type: 'int', default: value, choices, requires, randChance: 0,
  ui: { label, control: 'dropdown', category: 'animation', hint },
})
const timing = slider('animation')
const change = slider('change', animated)

export const animation = {
  animate: choice('Animate', { off: 0, letters: 1, words: 2, lines: 3 }, 0, 'The units that move one by one'),
  motion: choice(
    'Motion', { enter: 0, leave: 1, range: 2, wave: 3 }, 0,
    'Whether units come to rest from the change, go into it, show it within a range, or go to and fro', animated,
  ),
  progress: timing('Progress', 0.5, [0, 1], 'Key this from 0 to 1. For a wave, that is one cycle', { requires: timed }),
  stagger: timing('Stagger', 0.25, [0, 1], 'At 0 all units move together, and at 1 each waits for the last', {
    requires: timed, limits: [0, null],
  }),
  rangeStart: timing('Start', 0, [0, 1], 'Where the range starts, as a share of the units', { requires: ranged }),
  rangeEnd: timing('End', 0.5, [0, 1], 'Where the range ends, as a share of the units', { requires: ranged }),
  rangeShift: timing('Shift', 0, [-1, 1], 'Moves the whole range', { requires: ranged }),
  rangeSoftness: timing('Softness', 0, [0, 1], 'The share of the units over which each end of the range fades', {
    requires: ranged, limits: [0, null],
  }),
  order: choice(
    'Order', { forwards: 0, backwards: 1, fromMiddle: 2, fromEnds: 3, random: 4 }, 0,
    'Which units come first. Forwards is the order of reading', animated,
  ),
  easing: choice(
    'Easing', { linear: 0, smooth: 1, easeIn: 2, easeOut: 3, overshoot: 4, elastic: 5, bounce: 6, step: 7 }, 3,
    'The pace of each unit', animated,
  ),
  seed: timing('Seed', 1, [1, 100], 'Chooses another random order and scatter', {
    type: 'int', step: 1, requires: animated,
  }),

  unitX: change('Move X', 0, [-2, 2], 'How far a unit moves along its baseline, as a share of the size'),
  unitY: change('Move Y', -0.4, [-2, 2], 'How far a unit moves up, as a share of the size'),
  unitScatter: change('Scatter', 0, [0, 4], 'How far a unit may move in a random direction, as a share of the size'),
  unitScale: change('Scale', 1, [0, 4], 'How much a unit is enlarged', { limits: [0, 100] }),
  unitRotation: change('Turn', 0, [-360, 360], 'How far a unit turns clockwise, in degrees', { step: 1 }),
  unitPivot: change('Pivot', 0.35, [-1, 2], 'The height above the baseline about which a unit scales and turns'),
  unitOpacity: change('Fade to', 0, [0, 1], 'The opacity that a unit takes', { limits: [0, 1] }),
  unitTint: change('Tint', 0, [0, 1], 'How much of the tint colour a unit takes', { limits: [0, 1] }),
  unitColor: {
    type: 'color', default: [1, 0.6, 0.1], requires: animated,
    ui: {
      label: 'Tint colour', control: 'color', category: 'change',
      hint: 'The colour that a unit takes',
      enabledBy: 'unitTint',
    },
  },
}
