// Preloaded into the built command. It prints each file that was written, and whether it was synced before it was closed.
const fs = require('node:fs')

const { openSync, writeFileSync, fsyncSync, closeSync } = fs
const open = new Map()
const written = []

fs.openSync = (path, ...rest) => {
  const fd = openSync(path, ...rest)
  open.set(fd, { path: String(path) })
  return fd
}
fs.writeFileSync = (file, ...rest) => {
  const entry = typeof file === 'number' ? open.get(file) : { path: String(file) }
  if (entry) written.push(Object.assign(entry, { synced: false }))
  return writeFileSync(file, ...rest)
}
fs.fsyncSync = (fd) => {
  if (open.has(fd)) open.get(fd).synced = true
  return fsyncSync(fd)
}
fs.closeSync = (fd) => {
  open.delete(fd)
  return closeSync(fd)
}

process.on('exit', () => fs.writeSync(2, JSON.stringify(written)))
