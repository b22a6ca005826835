// Bundles the source into dist/, and puts the launcher there.
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { build } from 'esbuild'
import { onlyCommands, standIns } from './bundle-plugins.mjs'

/** These are on the path of everyday commands, where finding and compiling their many files would dominate. */
const BUNDLED = [
  'yargs',
  'zod',
  'smol-toml',
  'chalk',
  'd3-shape',
  'diff',
  'simple-statistics',
  'string-width',
  'wrap-ansi',
]

/** These get a second bundle of their own, half the size, which is that much quicker to load. */
const QUICK = [
  'note add',
  'note write',
  'note show',
  'note context',
  'pad add',
  'pad log',
  'xp score',
  'g predict',
  'feedback ingest',
]

async function compile(entry, plugins = []) {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    write: false,
    platform: 'node',
    target: 'node20',
    format: 'cjs',
    minifyWhitespace: true,
    minifySyntax: true,
    legalComments: 'eof',
    lineLimit: 400,
    preserveSymlinks: true,
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    // Code that is run from a cache has no import(), so the other libraries are required.
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl', BUILD_HASH: '"BUILD_HASH"', 'process.stdout.columns': 'undefined' },
    banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
    plugins: [standIns, ...plugins],
  })
  // In ASCII the source is read without decoding, and held in half the memory.
  return outputFiles[0].text.replace(/[^\n\t -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

export async function bundle() {
  const forLauncher = (code) => `(function (require, __filename) { "use strict"; ${code}\n})`
  const all = forLauncher(await compile('src/bin.ts'))
  const quick = forLauncher(await compile('src/bin.ts', [onlyCommands(QUICK)]))
  const thread = await compile('src/commands/validate/thread.ts')
  const hash = createHash('sha256').update(all).update(quick).digest('hex').slice(0, 12)
  const launcher = readFileSync('scripts/launcher.cjs', 'utf8').replace('QUICK_COMMANDS', QUICK.join())
  rmSync('dist', { recursive: true, force: true })
  mkdirSync('dist')
  for (const [name, code] of Object.entries({ all, quick, thread, etrace: launcher })) {
    writeFileSync(`dist/${name}.cjs`, code.replaceAll('BUILD_HASH', hash), { mode: name === 'etrace' ? 0o755 : 0o644 })
  }
}
