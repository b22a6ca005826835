// Runs Windows' Node under Wine as if it were a program of this system. Usage: wine-node.mjs DIR ARGUMENT...
// DIR holds `node/node.exe` and the Wine prefix `wine`. Node cannot open a Unix pipe there, so its streams are files.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const [dir, ...words] = process.argv.slice(2)
const scratch = mkdtempSync(join(dir, 'call-'))
const [input, output, errors] = ['in', 'out', 'err'].map((name) => join(scratch, name))
writeFileSync(input, words.includes('-') ? readFileSync(0) : '')
// Debian's Wine has no preloader, and does not start when a random heap lies at an address that Windows fixes.
const { status, signal } = spawnSync('setarch', ['-R', 'wine', join(dir, 'node/node.exe'), ...words], {
  env: { ...process.env, WINEPREFIX: join(dir, 'wine'), WINEDEBUG: '-all,err+virtual,err+seh' },
  stdio: [openSync(input, 'r'), openSync(output, 'w'), openSync(errors, 'w')],
})
// Wine's drive Z: is this system's root.
const asUnix = (json) => json.replace(/Z:(\\\\[^"]*)/g, (_, path) => path.replaceAll('\\\\', '/'))
const [printed, complaints] = [output, errors].map((file) => readFileSync(file, 'utf8'))
process.stdout.write(asUnix(printed))
process.stderr.write(status === 0 || printed || complaints ? complaints : `wine: ended with ${signal ?? status}\n`)
rmSync(scratch, { recursive: true })
process.exitCode = status ?? 1
