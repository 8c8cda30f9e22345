import { Effect } from '../../../src/runtime/effect.js'

const DROP_BYTES = 24 // the size of the struct Drop
const eachDrop = [{ param: 'count' }]

export default new Effect({
  name: 'Fountain',
  namespace: 'user',
  func: 'fountain',
  globals: {
    count: { type: 'int', default: 2000, min: 1, max: 100000 },
    gravity: { type: 'float', default: 1, min: 0, max: 4 },
    tint: { type: 'color', default: [0.4, 0.7, 1] },
  },
  buffers: {
    drops: { size: { param: 'count', multiply: DROP_BYTES }, usage: ['storage', 'vertex'], pool: 2 },
    view: { size: 16, usage: ['uniform', 'copy-dst'] },
  },
  inits: {
    launch: { buffer: 'drops', program: 'simulate', entryPoint: 'launch', threads: eachDrop },
  },
  queues: {
    writeView: [{ buffer: 'view', data: 'inputs' }],
  },
  passes: [
    {
      name: 'fly', program: 'simulate', entryPoint: 'fly', threads: eachDrop,
      buffers: { now: 'drops', next: { buffer: 'drops', poolOffset: 1 } },
      uniforms: { elapsed: '@deltaSeconds' },
    },
    {
      name: 'draw', program: 'draw', drawMode: 'billboards', instances: 'count',
      vertexBuffers: [{ buffer: 'drops', poolOffset: 1 }],
      clear: true, blend: ['one', 'one-minus-src-alpha'], outputs: { color: 'outputTex' },
    },
  ],
  frames: {
    main: { init: ['launch'], before: ['writeView'], perform: ['fly', 'draw'] },
  },
})
