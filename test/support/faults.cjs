// Preloaded into the built command, to stop it at its Nth change to the disk. FAULT is `N:kill` or `N:CODE`, such as
// `7:ENOSPC`; with `:always`, every later write fails too. A write that is stopped is left half done.
const fs = require('node:fs')

const [step, kind, always] = process.env.FAULT.split(':')
let count = 0

for (const name of ['writeFileSync', 'fsyncSync', 'renameSync', 'linkSync', 'unlinkSync', 'mkdirSync']) {
  const real = fs[name]
  fs[name] = (...args) => {
    count += 1
    const isLater = always && count > Number(step) && ['writeFileSync', 'fsyncSync'].includes(name)
    // Removing a file needs no space, so only a crash stops it.
    if ((count !== Number(step) && !isLater) || (name === 'unlinkSync' && kind !== 'kill')) return real(...args)
    if (name === 'writeFileSync') real(args[0], Buffer.from(args[1]).subarray(0, args[1].length >> 1))
    if (kind === 'kill') process.kill(process.pid, 'SIGKILL')
    throw Object.assign(new Error(`${kind}: injected, ${name}`), { code: kind, errno: -1 })
  }
}

process.on('exit', () => fs.writeSync(2, `steps=${count}\n`))
