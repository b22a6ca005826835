// Bundles the source into dist/, and puts the launcher there.
import { createHash } from 'node:crypto'
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { build, transform } from 'esbuild'
import { separateVendors, standIns } from './bundle-plugins.mjs'
import { scopeModules } from './scope-modules.mjs'

/**
 * A devDependency is bundled, so that its sources and tests are not installed. These are too large to lie in the main
 * bundle, so each group is a file of `dist/vendor/` that is loaded with its commands.
 */
const VENDORS = {
  openai: ['openai'],
  anthropic: ['@anthropic-ai/sdk'],
  modelcontextprotocol: ['@modelcontextprotocol/server'],
  notion: ['@notionhq/client'],
  mail: ['nodemailer', 'imapflow', 'mailparser', 'html-to-text'],
  markup: ['htmlparser2', 'marked', 'plist'],
  files: ['csv-parse', 'csv-stringify', 'stream-json', 'stream-chain', 'yauzl'],
  settings: ['@decimalturn/toml-patch', 'jsonc-parser'],
  age: ['age-encryption'],
}

/** These are installed as well, since the library's types are made of theirs. */
const BUNDLED_AND_INSTALLED = ['zod', 'chalk']

/** One bundle serves the command and the library, whose loader passes `give`. */
const ENTRY = `if (give) give(require('./src/index.ts')); else require('./src/bin.ts')`

/** The modules that the source imports from each group. */
const imported = new Map(Object.keys(VENDORS).map((group) => [group, new Set()]))
const packagesInside = new Set()

async function compile(options) {
  const { outputFiles, metafile } = await build({
    ...{ bundle: true, write: false, metafile: true, platform: 'node', target: 'node20', format: 'cjs' },
    ...{ lineLimit: 400, preserveSymlinks: true },
    ...options,
  })
  for (const path of Object.keys(metafile.inputs))
    packagesInside.add(/^(.*\/)?node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0])
  return outputFiles[0].text
}

async function compileSource(entry) {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
  const bundled = await compile({
    ...entry,
    external: Object.keys(dependencies).filter((name) => !BUNDLED_AND_INSTALLED.includes(name)),
    // Code that is run from a cache has no import(), so the other libraries are required.
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'bundleUrl', BUILD_HASH: '"BUILD_HASH"', 'process.stdout.columns': 'undefined' },
    banner: { js: 'const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
    plugins: [standIns, separateVendors(VENDORS, imported)],
  })
  const { code } = await transform(scopeModules(bundled), {
    ...{ target: 'node20', format: 'cjs', lineLimit: 400, minifyWhitespace: true, minifySyntax: true },
    // Short names load faster. A profile or a stack trace needs the real ones.
    minifyIdentifiers: !process.env.ETRACE_DEBUG,
  })
  // In ASCII the source is read without decoding, and held in half the memory.
  return code.replace(/[^\n\t -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

function compileVendor(paths) {
  const contents = [...paths].sort().map((path) => `exports['${path}'] = () => require('${path}')`)
  const stdin = { contents: contents.join('\n'), resolveDir: '.' }
  // A package's UMD build hides its own imports from a bundler.
  return compile({
    stdin,
    minify: true,
    legalComments: 'none',
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
  })
}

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
  const forLauncher = (code) => `(function (require, __filename, give) { "use strict"; ${code}\n})`
  const files = {
    all: forLauncher(await compileSource({ stdin: { contents: ENTRY, resolveDir: '.' } })),
    thread: await compileSource({ entryPoints: ['src/services/validate/thread.ts'] }),
    etrace: readFileSync('scripts/launcher.cjs', 'utf8'),
  }
  for (const [group, paths] of imported) files[`vendor/${group}`] = await compileVendor(paths)
  const hash = createHash('sha256').update(files.all).digest('hex').slice(0, 12)
  rmSync('dist', { recursive: true, force: true })
  mkdirSync('dist/vendor', { recursive: true })
  copyFileSync('scripts/library.mjs', 'dist/index.js')
  writeFileSync('dist/LICENSES.txt', licences())
  for (const [name, code] of Object.entries(files)) {
    writeFileSync(`dist/${name}.cjs`, code.replaceAll('BUILD_HASH', hash), { mode: name === 'etrace' ? 0o755 : 0o644 })
  }
}
