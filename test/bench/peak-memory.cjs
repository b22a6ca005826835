// Preloaded into a process, to write down its peak resident memory in kB. On Linux, maxRSS would count the parent's.
const { existsSync, readFileSync, writeFileSync } = require('node:fs')

process.on('exit', () => {
  const status = existsSync('/proc/self/status') ? readFileSync('/proc/self/status', 'utf8') : ''
  writeFileSync(
    process.env.PEAK_MEMORY_FILE,
    /VmHWM:\s*(\d+)/.exec(status)?.[1] ?? String(process.resourceUsage().maxRSS),
  )
})
