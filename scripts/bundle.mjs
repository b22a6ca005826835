// Bundles the source into dist/main.cjs, and puts the launcher beside it.
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { build } from 'esbuild'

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

/** The width libraries build Unicode segmenters as they load, so each is loaded at its first call, by yargs too. */
const lazyWidths = {
  name: 'lazy-widths',
  setup(bundler) {
    bundler.onResolve({ filter: /^(string-width|wrap-ansi)$/ }, ({ path, namespace, resolveDir }) =>
      namespace === 'lazy'
        ? undefined
        : { path, namespace: 'lazy', pluginData: resolveDir, suffix: `?${resolveDir.split('node_modules').length}` },
    )
    bundler.onLoad({ filter: /./, namespace: 'lazy' }, ({ path, pluginData }) => ({
      contents: `export default (...args) => require('${path}').default(...args)`,
      resolveDir: pluginData,
    }))
  },
}

/** What these would load is slow to load, and is needed rarely or never. */
const STAND_INS = {
  // Chalk would ask the terminal for its colours, which etrace decides itself.
  '#supports-color': 'export default { stdout: false, stderr: false }',
  // Yargs asserts as it starts, and Node's assert module loads the network stack to colour its messages.
  assert: `
    export const strictEqual = (a, b, text) => Object.is(a, b) || require('assert').strictEqual(a, b, text)
    export const notStrictEqual = (a, b, text) => Object.is(a, b) && require('assert').notStrictEqual(a, b, text)`,
  'node:crypto': ['createHash', 'randomBytes']
    .map((name) => `export const ${name} = (...args) => require('node:crypto').${name}(...args)`)
    .join('\n'),
}

const standIns = {
  name: 'stand-ins',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(STAND_INS).join('|')})$`)
    bundler.onResolve({ filter }, ({ path, namespace }) =>
      namespace === 'stand-in' ? { path, external: true } : { path, namespace: 'stand-in' },
    )
    bundler.onLoad({ filter, namespace: 'stand-in' }, ({ path }) => ({ contents: STAND_INS[path] }))
  },
}

export async function bundle() {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
  const { outputFiles } = await build({
    entryPoints: ['src/bin.ts'],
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
    banner: {
      js: '(function (require, __filename) { "use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;',
    },
    footer: { js: '})' },
    plugins: [lazyWidths, standIns],
  })
  // In ASCII the source is read without decoding, and held in half the memory.
  const code = outputFiles[0].text.replace(
    /[^\n\t -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  const hash = createHash('sha256').update(code).digest('hex').slice(0, 12)
  rmSync('dist', { recursive: true, force: true })
  mkdirSync('dist')
  writeFileSync('dist/main.cjs', code.replaceAll('BUILD_HASH', hash))
  writeFileSync('dist/etrace.cjs', readFileSync('scripts/launcher.cjs', 'utf8').replace('BUILD_HASH', hash), {
    mode: 0o755,
  })
}
