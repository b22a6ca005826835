// Bundles the source into dist/, and puts the launcher there.
import { createHash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { build } from 'esbuild'
import { separateSdks, standIns } from './bundle-plugins.mjs'

/** These are on the path of everyday commands, where finding and compiling their many files would dominate. */
const BUNDLED = [
  'yargs',
  'zod',
  'smol-toml',
  'chalk',
  'd3-shape',
  'diff',
  'string-width',
  'wrap-ansi',
  'js-yaml',
  '@lezer/markdown',
  '@lezer/common',
]

/** As dependencies these would be 8,000 files, and npm trips over itself unpacking them in a global install from git. */
const SDKS = {
  openai: ['openai'],
  anthropic: ['@anthropic-ai/sdk'],
  modelcontextprotocol: ['@modelcontextprotocol/server', '@modelcontextprotocol/server/stdio'],
}

const packagesInside = new Set()

async function compile(options) {
  const { outputFiles, metafile } = await build({
    ...{ bundle: true, write: false, metafile: true, platform: 'node', target: 'node20', format: 'cjs' },
    ...{ minifyWhitespace: true, minifySyntax: true, lineLimit: 400, preserveSymlinks: true },
    ...options,
  })
  for (const path of Object.keys(metafile.inputs))
    packagesInside.add(/^(.*\/)?node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0])
  return outputFiles[0].text
}

async function compileSource(entry) {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
  const code = await compile({
    entryPoints: [entry],
    external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
    // Code that is run from a cache has no import(), so the other libraries are required.
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl', BUILD_HASH: '"BUILD_HASH"', 'process.stdout.columns': 'undefined' },
    banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
    plugins: [standIns, separateSdks(SDKS)],
  })
  // In ASCII the source is read without decoding, and held in half the memory.
  return code.replace(/[^\n\t -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

const compileSdk = (paths) =>
  compile({ stdin: { contents: paths.map((path) => `export * from '${path}'`).join('\n'), resolveDir: '.' } })

function licences() {
  const texts = [...packagesInside]
    .filter(Boolean)
    .sort()
    .map((folder) => {
      const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
      const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry))
      return `${name} ${version} (${license})\n\n${file ? readFileSync(`${folder}/${file}`, 'utf8') : ''}`
    })
  return `The bundles in this folder hold these packages.\n\n${texts.join('\n---\n\n')}`
}

export async function bundle() {
  const forLauncher = (code) => `(function (require, __filename) { "use strict"; ${code}\n})`
  const files = {
    all: forLauncher(await compileSource('src/bin.ts')),
    library: await compileSource('src/index.ts'),
    thread: await compileSource('src/services/validate/thread.ts'),
    etrace: readFileSync('scripts/launcher.cjs', 'utf8'),
  }
  for (const [name, paths] of Object.entries(SDKS)) files[`sdk/${name}`] = await compileSdk(paths)
  const hash = createHash('sha256').update(files.all).digest('hex').slice(0, 12)
  rmSync('dist', { recursive: true, force: true })
  mkdirSync('dist/sdk', { recursive: true })
  writeFileSync(
    'dist/index.js',
    "import library from './library.cjs'\nexport const { openJournal, EtraceError } = library\n",
  )
  writeFileSync('dist/LICENSES.txt', licences())
  for (const [name, code] of Object.entries(files)) {
    writeFileSync(`dist/${name}.cjs`, code.replaceAll('BUILD_HASH', hash), { mode: name === 'etrace' ? 0o755 : 0o644 })
  }
}
