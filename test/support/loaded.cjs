// Preloaded into the built command, to report the packages that it loaded and the bytes of logs that it read.
// Each thread writes a line.
const fs = require('node:fs')

let logBytes = 0
const { openSync, readSync } = fs
const logs = new Set()

fs.openSync = (path, ...rest) => {
  const fd = openSync(path, ...rest)
  logs[String(path).endsWith('.jsonl') ? 'add' : 'delete'](fd)
  return fd
}
fs.readSync = (fd, ...rest) => {
  const length = readSync(fd, ...rest)
  if (logs.has(fd)) logBytes += length
  return length
}

process.on('exit', () => {
  const packages = Object.keys(require.cache).flatMap(
    (path) => /(?:node_modules|dist\/vendor)\/((?:@[^/]+\/)?[^/.]+)/.exec(path)?.[1] ?? [],
  )
  fs.writeSync(2, `${JSON.stringify({ packages: [...new Set(packages)], logBytes })}\n`)
})
