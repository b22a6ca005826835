// Runs Windows' Node under Wine as if it were a program of this system. Usage: wine-node.mjs DIR ARGUMENT...
// DIR holds `node/node.exe` and the Wine prefix `wine`. Node cannot open a Unix pipe there, so its streams are files.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [dir, ...words] = process.argv.slice(2)
const scratch = mkdtempSync(join(dir, 'call-'))
const [input, output, errors] = ['in', 'out', 'err'].map((name) => join(scratch, name))
writeFileSync(input, words.includes('-') ? readFileSync(0) : '')
const { status } = spawnSync('wine', [join(dir, 'node/node.exe'), ...words], {
  env: { ...process.env, WINEPREFIX: join(dir, 'wine'), WINEDEBUG: '-all' },
  stdio: [openSync(input, 'r'), openSync(output, 'w'), openSync(errors, 'w')],
})
// Wine's drive Z: is this system's root.
const asUnix = (json) => json.replace(/Z:(\\\\[^"]*)/g, (_, path) => path.replaceAll('\\\\', '/'))
process.stdout.write(asUnix(readFileSync(output, 'utf8')))
process.stderr.write(readFileSync(errors))
rmSync(scratch, { recursive: true })
process.exitCode = status ?? 1
