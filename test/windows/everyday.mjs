// A day's commands on Windows. Usage: node.exe everyday.mjs ETRACE.CJS EMPTY-FOLDER
import assert from 'node:assert/strict'
import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, constants, mkdirSync, openSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'

assert.equal(process.platform, 'win32')
const [bin, scratch] = process.argv.slice(2).map((path) => resolve(path))
const root = join(scratch, 'my journal')
const tools = join(scratch, 'Program Files (x86)')
const env = { ...process.env, ETRACE_NOW: '2026-03-02T19:35:00Z', USERPROFILE: scratch }
const note = join(root, 'journal', '2026-03-02.md')
const read = (path) => readFileSync(path, 'utf8')

function etrace(words, { status = 0, input = '', ...more } = {}) {
  const done = spawnSync(process.execPath, [bin, ...words], { env: { ...env, ...more }, input, encoding: 'utf8' })
  assert.equal(done.status, status, `${words.join(' ')}\n${done.stdout}${done.stderr}`)
  console.log('ok', words.join(' '))
  return JSON.parse(done.stdout)
}

/** A `.cmd` file that starts a script, as npm installs them. */
function program(name, script) {
  mkdirSync(tools, { recursive: true })
  writeFileSync(join(tools, `${name}.cjs`), script)
  writeFileSync(join(tools, `${name}.cmd`), `@"${process.execPath}" "${join(tools, name)}.cjs" %*\r\n`)
  return join(tools, `${name}.cmd`)
}

function setAgent(command, minutes) {
  const tasks = '[tasks]\ncalibrate = false\nfeedback = false\n'
  writeFileSync(
    join(root, 'trace.local.toml'),
    `${tasks}[agent]\ncommand = ['${command}']\ntimeout_minutes = ${minutes}\n`,
  )
}

etrace(['init', '--dir', root, '--timezone', 'Europe/Berlin'])
env.ETRACE_CONFIG = join(root, 'trace.toml')
assert.equal(etrace(['note', 'add', 'Walked to the lake, 湖 #walk']).time, '20:35')
etrace(['pad', 'log', '4'])
const headline = { command: 'note write', input: { date: 'today', block: 'narrative', text: 'A walk.' } }
const tomorrow = { command: 'note new', input: { date: 'tomorrow' } }
etrace(['batch', '-'], { input: JSON.stringify({ request_id: 'one', operations: [headline, tomorrow] }) })
for (const words of ['note search lake', 'note context', 'feedback ingest', 'review', 'audit weekly', 'validate'])
  etrace(words.split(' '))
etrace(['export', '--out', join(scratch, 'backup.json')])

const editor = program('code', "require('fs').appendFileSync(process.argv.at(-1), 'Typed in the editor.\\r\\n')")
for (const EDITOR of [editor, `"${editor}" --wait`]) etrace(['note', '-e'], { EDITOR })
assert.equal(read(note).match(/Typed in the editor/g).length, 2)

const UV_FS_O_EXLOCK = 0x10000000
const held = openSync(note, constants.O_RDONLY | UV_FS_O_EXLOCK)
const waiting = spawn(process.execPath, [bin, 'note', 'add', 'While it was held'], { env, stdio: 'ignore' })
setTimeout(() => closeSync(held), 3000)
assert.deepEqual(await once(waiting, 'exit'), [0, null])
assert.match(read(note), /While it was held/)

// Wine's taskkill has no /T, so this one ends the tree as Windows' does.
program(
  'taskkill',
  `const [tree, , , root] = process.argv.slice(2)
const fs = require('fs'), list = __filename + '.txt'
require('child_process').spawnSync('wmic', 'process get ParentProcessId,ProcessId'.split(' '), { stdio: ['ignore', fs.openSync(list, 'w'), 'ignore'] })
const table = fs.readFileSync(list, 'latin1').replaceAll('\\0', '')
const pairs = [...table.matchAll(/(\\d+) +(\\d+)/g)]
const below = (pid) => [pid, ...pairs.flatMap(([, parent, child]) => (tree === '/T' && parent === pid ? below(child) : []))]
for (const pid of below(root).reverse()) try { process.kill(Number(pid)) } catch {}`,
)
const pathKey = Object.keys(env).find((name) => /^path$/i.test(name))
env[pathKey] = `${tools};${env[pathKey]}`
const pidFile = join(scratch, 'pid')
setAgent(
  program(
    'hangs',
    `require('fs').writeFileSync(${JSON.stringify(pidFile)}, '' + process.pid); setTimeout(() => {}, 90000)`,
  ),
  0.1,
)
assert.match(etrace(['schedule', 'tick'], { status: 1 }).ran[0].reason, /did not finish/)
await sleep(1000)
assert.throws(() => process.kill(Number(read(pidFile)), 0), /ESRCH/)

setAgent(
  program(
    'agent',
    "require('child_process').execSync('etrace note write today headline -', { input: 'By the agent' })",
  ),
  2,
)
const [task] = etrace(['schedule', '--target', 'windows', '--out', join(scratch, 'jobs')]).files
const [, command, words] = /<Command>"(.*)"<\/Command>\s*<Arguments>(.*)<\/Arguments>/.exec(read(task))
const later = { ...env, ETRACE_CONFIG: undefined, ETRACE_NOW: '2026-03-02T19:55:00Z' }
const tick = spawnSync(command, [words], { env: later, argv0: 'node', windowsVerbatimArguments: true })
assert.match(read(note), /By the agent/, `${tick.stdout}${tick.stderr}`)

for (const name of readdirSync(join(root, 'data')).filter((file) => file.endsWith('.jsonl')))
  assert.doesNotMatch(
    read(join(root, 'data', name)),
    /my journal|(journal|charts|audits)\\\\/,
    `${name} holds a path of this machine`,
  )
console.log('windows: ok')
