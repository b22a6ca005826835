// The least that adding a line safely takes: a lock, an append and a sync, with no libraries.
const fs = require('node:fs')

const path = process.argv[2]
fs.writeFileSync(`${path}.lock`, String(process.pid), { flag: 'wx' })
const fd = fs.openSync(path, 'a')
fs.writeSync(fd, '- 20:00 A line\n')
fs.fsyncSync(fd)
fs.closeSync(fd)
fs.unlinkSync(`${path}.lock`)
