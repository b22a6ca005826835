// An agent program that has the test do its work: it sends its prompt and environment to a port, and exits as told.
const socket = require('node:net').connect(Number(process.argv[2]), '127.0.0.1')
socket.end(JSON.stringify({ prompt: require('node:fs').readFileSync(0, 'utf8'), env: process.env, cwd: process.cwd() }))
socket.on('data', (code) => {
  process.exitCode = Number(String(code))
})
