import { Effect } from '../../../runtime/effect.js'
import { type } from '../../common/type.js'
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
    text: type.text,
    font: type.font,
    size: {
      type: 'float', default: 0.3, min: 0.01, max: 1, step: 0.005, uniform: 'size', limits: [0, 4],
      ui: {
        label: 'Size', control: 'slider', category: 'text',
        hint: 'The size of the font, as a share of the height',
      },
    },
    weight: type.weight,
    italic: type.italic,
    color: {
      type: 'color', default: [1, 1, 1], uniform: 'color',
      ui: {
        label: 'Colour', control: 'color', category: 'text',
        hint: 'The colour of the letters',
      },
    },
    justify: type.justify,
    tracking: type.tracking,
    leading: type.leading,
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
