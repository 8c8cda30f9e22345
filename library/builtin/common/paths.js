// What the effects that draw a path share.

const screen = { width: 'screen', height: 'screen' }
const isSharp = [{ uniform: 'feather', equals: 0 }]

// A path that starts empty in the editor, where the pen is ready to draw it.
export const path = {
  type: 'path', initial: '',
  default: 'M 0 -34 C 14 -22 38 -6 38 14 C 38 36 8 42 0 20 C -8 42 -38 36 -38 14 C -38 -6 -14 -22 0 -34 Z',
  ui: { label: 'Path', control: 'path', category: 'path', hint: 'The shapes, which are drawn in the viewer' },
}

export const feather = {
  type: 'float', default: 0, min: 0, max: 30, step: 0.1, uniform: 'feather', limits: [0, 400],
  ui: {
    label: 'Feather', control: 'slider', category: 'path',
    hint: 'The width of the soft edge, in percent of the shorter side',
  },
}

// Draws the parameter `path`. The effect's program must include wgsl/paths.wgsl. It paints with `inputs`.
export const drawing = {
  textures: {
    survey: { width: '12.5%', height: '12.5%', format: 'rgba32float' },
    covered: screen, narrow: screen, columns: screen,
  },
  passes: (program, inputs = {}) => [
    { entryPoint: 'survey', inputs: { path: 'path' }, color: 'survey' },
    { entryPoint: 'sharp', inputs: { path: 'path', cells: 'survey', ...inputs }, color: 'outputTex', runIf: isSharp },
    { entryPoint: 'cover', inputs: { path: 'path', cells: 'survey' }, color: 'covered', skipIf: isSharp },
    { entryPoint: 'across', inputs: { source: 'covered' }, color: 'narrow', skipIf: isSharp },
    { entryPoint: 'upward', inputs: { source: 'narrow' }, color: 'columns', skipIf: isSharp },
    { entryPoint: 'soft', inputs: { source: 'columns', ...inputs }, color: 'outputTex', skipIf: isSharp },
  ].map(({ entryPoint, inputs, color, ...conditions }) => ({
    name: entryPoint, program, entryPoint, inputs, outputs: { color }, conditions,
  })),
}
