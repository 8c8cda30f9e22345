export default {
  name: 'Photo', namespace: 'user', func: 'photo', description: 'Shows a file',
  globals: { source: { type: 'file', accept: 'picture' } },
  passes: [{ program: 'photo', inputs: { source: 'source' }, outputs: { color: 'outputTex' } }],
}
