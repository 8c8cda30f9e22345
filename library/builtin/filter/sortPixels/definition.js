import { Effect } from '../../../runtime/effect.js'

const slider = (value, min, max, step, label, category, hint) => ({
  type: 'float', default: value, min, max, step, ui: { label, control: 'slider', category, hint },
})

export default new Effect({
  name: 'Sort Pixels',
  namespace: 'filter',
  func: 'sortPixels',
  description: 'Sorts runs of pixels along parallel lines, so that a picture seems to melt',
  tags: ['glitch', 'pixel'],
  keywords: ['pixel sorting', 'melt'],

  globals: {
    by: {
      type: 'int', default: 0, choices: { lightness: 0, saturation: 1, warmth: 2 },
      ui: { label: 'Sort by', control: 'dropdown', category: 'order', hint: 'What rises along a run' },
    },
    angle: slider(90, -180, 180, 1, 'Angle', 'order', 'The direction in which it rises, in degrees anticlockwise from the right'),
    darkest: slider(0.3, 0, 1, 0.01, 'Darkest', 'runs', 'Pixels darker than this stay where they are, and end a run'),
    lightest: slider(0.9, 0, 1, 0.01, 'Lightest', 'runs', 'So do pixels lighter than this'),
    reach: slider(40, 1, 200, 1, 'Reach', 'runs', 'About the longest that a run gets, in percent of the shorter side'),
    seed: {
      type: 'int', default: 1, min: 1, max: 100, limits: [0, 1000000],
      ui: { label: 'Seed', control: 'slider', category: 'runs', hint: 'Picks where long runs are cut' },
    },
  },

  buffers: {
    keys: { size: { perPixel: 4 }, usage: ['storage'], transient: true },
    ranks: { size: { perPixel: 4 }, usage: ['storage'], transient: true },
    sources: { size: { perPixel: 4 }, usage: ['storage'], transient: true },
  },

  passes: [
    { name: 'mark', program: 'sort', entryPoint: 'mark', threads: ['screen', 'screen'], inputs: { inputTex: 'inputTex' } },
    { name: 'sort', program: 'sort', entryPoint: 'sort', threads: ['screen', '0.5%'], buffers: { marked: 'keys' } },
    {
      name: 'show', program: 'sort', entryPoint: 'show',
      inputs: { inputTex: 'inputTex' }, buffers: { sorted: 'sources' }, outputs: { color: 'outputTex' },
    },
  ],
})
