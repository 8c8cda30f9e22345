import { Effect } from '../../../runtime/effect.js'
import { animation } from './animation.js'
import { axes, flow, outline, shadow, slider } from './controls.js'

const shadeTexture = { width: 'screen', height: 'screen', format: 'r16f' }
const withShadow = { conditions: { skipIf: [{ uniform: 'shadow', equals: false }] } }
const glyphs = {
  program: 'letters', inputs: { glyphTable: 'glyphTable' },
  drawMode: 'billboards', clear: true, blend: ['one', 'one-minus-src-alpha'],
}
const offPath = { param: 'flow', neq: 2 }

export default new Effect({
  name: 'Lettering',
  namespace: 'synth',
  func: 'lettering',
  description: 'Text in any script, in a box or on a path, animated by letter, word or line',
  tags: ['text'],
  keywords: ['text', 'title', 'type', 'font', 'caption', 'typography', 'words', 'typewriter'],
  externalTexture: 'glyphTable',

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
        label: 'Font', control: 'font', category: 'text',
        hint: 'A font of the project or of this computer',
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
    posX: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.001, uniform: 'posX',
      ui: {
        label: 'Position X', control: 'slider', category: 'placement',
        hint: 'From the left edge at 0 to the right edge at 1',
        enabledBy: offPath,
      },
    },
    posY: {
      type: 'float', default: 0.5, min: 0, max: 1, step: 0.001, uniform: 'posY',
      ui: {
        label: 'Position Y', control: 'slider', category: 'placement',
        hint: 'From the top edge at 0 to the bottom edge at 1',
        enabledBy: offPath,
      },
    },
    rotation: {
      type: 'float', default: 0, min: -180, max: 180, step: 1, uniform: 'rotation',
      ui: {
        label: 'Rotation', control: 'slider', category: 'placement',
        hint: 'Turns it clockwise about the position, in degrees',
        enabledBy: offPath,
      },
    },
    opacity: slider('text')('Opacity', 1, [0, 1], 'Fades the text with its outline and shadow', {
      limits: [0, 1], randChance: 0,
    }),
    ligatures: {
      type: 'boolean', default: true,
      ui: {
        label: 'Ligatures', control: 'checkbox', category: 'text',
        hint: 'Joins pairs such as fi, which then move as one letter',
      },
    },
    ...flow,
    ...axes,
    ...outline,
    ...shadow,
    ...animation,
  },

  handles: [
    { kind: 'angle', at: ['posX', 'posY'], space: 'topLeft', angle: 'rotation', clockwise: true },
    { kind: 'radius', at: ['posX', 'posY'], space: 'topLeft', size: 'size', scale: 0.5, enabledBy: offPath },
    {
      kind: 'rectangle', at: ['posX', 'posY'], space: 'topLeft', width: 'boxWidth', height: 'boxHeight',
      angle: 'rotation', clockwise: true, enabledBy: { param: 'flow', eq: 1 },
    },
  ],

  textures: {
    coverage: { width: 'screen', height: 'screen' },
    emoji: { width: 'screen', height: 'screen' },
    silhouette: shadeTexture,
    narrow: shadeTexture,
    columns: shadeTexture,
  },

  passes: [
    { name: 'letters', ...glyphs, entryPoint: 'letters', outputs: { coverage: 'coverage', emoji: 'emoji' } },
    {
      name: 'silhouette', ...glyphs, ...withShadow, entryPoint: 'silhouette', defines: { SHADOW: true },
      outputs: { color: 'silhouette' },
    },
    {
      name: 'across', program: 'lettering', entryPoint: 'across', ...withShadow,
      inputs: { source: 'silhouette' }, outputs: { color: 'narrow' },
    },
    {
      name: 'upward', program: 'lettering', entryPoint: 'upward', ...withShadow,
      inputs: { source: 'narrow' }, outputs: { color: 'columns' },
    },
    {
      name: 'compose', program: 'lettering', entryPoint: 'compose',
      inputs: { source: 'columns', coverageTex: 'coverage', emojiTex: 'emoji', glyphTable: 'glyphTable' },
      outputs: { color: 'outputTex' },
    },
  ],
})
