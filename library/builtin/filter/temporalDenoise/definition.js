import { Effect } from '../../../runtime/effect.js'
import { flow } from '../../common/flow.js'
import { passThrough } from '../../common/passes.js'

const screen = { width: 'screen', height: 'screen' }
const counts = { ...screen, format: 'r16f' }

export default new Effect({
  name: 'Temporal Denoise',
  namespace: 'filter',
  func: 'temporalDenoise',
  description: 'Averages the noise of video away over time, following what moves',
  tags: ['video', 'util'],
  keywords: ['noise reduction', 'degrain', 'frame averaging', 'low light', 'webcam'],
  defaultProgram: `search synth, filter, mixer

image(file: "weft:green-screen.jpg").filmGrain(amount: 0.6, rate: 600).write(o1)

// The left half is as it was.
read(o1)
  .temporalDenoise(noise: 12, frames: 24)
  .blend(tex: read(o1).crop(left: 0, right: 50, bottom: 0, top: 0))
  .write(o0)

render(o0)`,

  globals: {
    noise: {
      type: 'float', default: 4, min: 0, max: 20, step: 0.1, uniform: 'noise', limits: [0, null],
      ui: {
        label: 'Noise', control: 'slider', category: 'noise',
        hint: 'The strength of the noise, in percent of white. A greater change is kept',
      },
    },
    frames: {
      type: 'float', default: 8, min: 1, max: 32, step: 1, uniform: 'frames', limits: [1, 100],
      ui: {
        label: 'Frames', control: 'slider', category: 'noise',
        hint: 'About how many frames are averaged',
      },
    },
    follow: {
      type: 'boolean', default: true, uniform: 'follow',
      ui: {
        label: 'Follow movement', control: 'checkbox', category: 'noise',
        hint: 'Turn it off for a fixed camera and a still subject, where it costs less',
      },
    },
  },

  textures: { ...flow.textures, earlier: screen, earlierCounts: counts, mean: screen, counts },

  passes: [
    ...flow.passes.map((pass) => ({ ...pass, conditions: { runIf: [{ uniform: 'follow', equals: true }] } })),
    {
      name: 'carry', program: 'temporalDenoise', entryPoint: 'carry',
      inputs: { mean: 'mean', counts: 'counts', flow: 'flow0', broadFlow: 'flow1' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'earlier', count: 'earlierCounts' },
    },
    {
      name: 'average', program: 'temporalDenoise', entryPoint: 'average',
      inputs: { inputTex: 'inputTex', earlier: 'earlier', counts: 'earlierCounts' },
      samplerTypes: { linearSampler: 'linear' },
      outputs: { color: 'mean', count: 'counts' },
    },
    { ...passThrough, inputs: { inputTex: 'mean' } },
  ],
})
