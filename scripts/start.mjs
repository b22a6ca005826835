// `npm start` shows the demo journal, and `npm start -- ARGS` runs any command on it. It never touches a real journal.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import './prepare.mjs'

const root = fileURLToPath(new URL('..', import.meta.url))
// The demo ends on the day that it is made, so each day has its own.
const demo = join(root, '.demo', new Date().toLocaleDateString('sv'))
const env = { ...process.env, ETRACE_CONFIG: join(demo, 'trace.toml') }

function etrace(args, stdout = 'inherit') {
  const options = { env, cwd: process.env.INIT_CWD ?? root, stdio: ['inherit', stdout, 'inherit'] }
  process.exitCode ||= spawnSync(process.execPath, [join(root, 'dist/etrace.cjs'), ...args], options).status ?? 1
}

if (!existsSync(env.ETRACE_CONFIG)) etrace(['init', '--demo', '--dir', demo], 'ignore')
const args = process.argv.slice(2)
if (args.length > 0) {
  // With no --dir, init would make a journal in the home folder.
  const isHomeless = args[0] === 'init' && !args.some((arg) => /^--di|^-h$|^--help$/.test(arg))
  etrace(isHomeless ? [...args, '--dir', demo] : args)
} else {
  etrace(['note', 'show', '--pretty'])
  console.log()
  etrace([])
  console.log('\nThis is a fictional journal in .demo/. Run any command on it: npm start -- review --month')
}
