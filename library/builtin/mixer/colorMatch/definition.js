import { Effect } from '../../../runtime/effect.js'

const TILES = 12 // as in colorMatch.wgsl
const sums = { width: TILES, height: 3 * TILES, format: 'rgba32f' }

const measure = (source, color) => ({
  name: color, program: 'colorMatch', entryPoint: 'measure', inputs: { source }, outputs: { color },
})

export default new Effect({
  name: 'Colour Match',
  namespace: 'mixer',
  func: 'colorMatch',
  description: 'Grades the input so that its colours are those of a reference picture',
  tags: ['color', 'video'],
  keywords: ['match grade', 'color transfer', 'shot match', 'harmonize', 'reference'],
  defaultProgram: `search synth, filter, mixer

caustics().write(o1)
image(file: "weft:green-screen.jpg").chromaKey().write(o2)

// The vase on the left is as it was.
read(o1)
  .blend(tex: read(o2).transform(moveX: -42))
  .blend(tex: read(o2).colorMatch(tex: read(o1), mode: average, lightness: 0.6, color: 0.8).transform(moveX: 42))
  .write(o0)

render(o0)`,

  globals: {
    tex: {
      type: 'surface', default: 'none',
      ui: {
        label: 'Reference', category: 'pictures',
        hint: 'The picture whose colours are wanted',
      },
    },
    sample: {
      type: 'surface', default: 'none', colorModeUniform: 'hasSample',
      ui: {
        label: 'Sample', category: 'pictures',
        hint: 'A picture to measure in place of the input, such as one held frame of it',
      },
    },
    mode: {
      type: 'int', default: 1, uniform: 'mode',
      choices: { average: 0, contrast: 1, palette: 2 },
      ui: {
        label: 'Match', control: 'dropdown', category: 'match',
        hint: 'Matches the mean colour, also how far tones and colours spread, or also how they go together',
      },
    },
    lightness: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'lightness', limits: [0, 1],
      ui: {
        label: 'Lightness', control: 'slider', category: 'match',
        hint: 'How far the tones are matched',
      },
    },
    color: {
      type: 'float', default: 1, min: 0, max: 1, step: 0.01, uniform: 'color', limits: [0, 1],
      ui: {
        label: 'Colour', control: 'slider', category: 'match',
        hint: 'How far the hues and the saturation are matched',
      },
    },
  },

  textures: { ownSums: sums, sampleSums: sums, wantedSums: sums, grade: { width: 4, height: 1, format: 'rgba32f' } },

  passes: [
    measure('inputTex', 'ownSums'),
    measure('sample', 'sampleSums'),
    measure('tex', 'wantedSums'),
    {
      name: 'fit', program: 'colorMatch', entryPoint: 'fit',
      inputs: { ownSums: 'ownSums', sampleSums: 'sampleSums', wantedSums: 'wantedSums' },
      outputs: { color: 'grade' },
    },
    {
      name: 'colorMatch', program: 'colorMatch', entryPoint: 'main',
      inputs: { source: 'inputTex', grade: 'grade' },
      outputs: { color: 'outputTex' },
    },
  ],
})
