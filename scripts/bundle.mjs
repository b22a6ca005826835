// Bundles the source into dist/, with a launcher for the command, the library and validate's thread.
import { createHash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { Script } from 'node:vm'
import { build, transform } from 'esbuild'
import { oneCopyEach, plainImports, separateVendors, standIns } from './bundle-plugins.mjs'
import { unitsOf } from './declarations.mjs'
import { groupUnits, link } from './link.mjs'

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

/** The files of `dist/` that start the bundle, each with the module that it runs. */
const LAUNCHERS = { etrace: 'src/bin.ts', thread: 'src/services/validate/thread.ts', library: '<stdin>' }
const ENTRY = `import './${LAUNCHERS.etrace}'; import './${LAUNCHERS.thread}'
  import * as library from './src/index.ts'; give(library)`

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
  return { code: outputFiles[0].text, paths: new Set(Object.keys(metafile.inputs)) }
}

function compileSource() {
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
  return compile({
    stdin: { contents: ENTRY, resolveDir: '.' },
    external: Object.keys(dependencies).filter((name) => !BUNDLED_AND_INSTALLED.includes(name)),
    define: { 'import.meta.url': 'bundleUrl', BUILD_HASH: '"BUILD_HASH"', 'process.stdout.columns': 'undefined' },
    banner: { js: 'var bundleUrl = require("node:url").pathToFileURL(bundleFile).href;' },
    plugins: [standIns, plainImports, separateVendors(VENDORS, imported)],
  })
}

async function minified(source) {
  const { code } = await transform(`part = ${source}`, {
    ...{ platform: 'node', target: 'node20', lineLimit: 400, legalComments: 'none' },
    ...{ minifyWhitespace: true, minifySyntax: true },
    // Short names load faster. A profile or a stack trace needs the real ones.
    minifyIdentifiers: !process.env.ETRACE_DEBUG,
  })
  if (!code.startsWith('part=')) throw new Error(`esbuild put helpers ahead of a part: ${code.slice(0, 80)}`)
  return code.slice('part='.length).replace(/;\n$/, '')
}

/** In ASCII the source is read without decoding, and held in half the memory. */
const inAscii = (code) =>
  code.replace(/[^\n\t -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
const hashOf = (text) => createHash('sha256').update(text).digest('hex').slice(0, 12)

/** The first `everyday` of the parts are those that the code cache is to hold. */
function writeParts(parts, sources, everyday) {
  const texts = sources.map((source) => `;(${inAscii(source)})\n`)
  // The rehearsal loads only some parts, so here each must at least compile.
  for (const text of texts) new Script(text)
  const all = texts.join('')
  let end = 0
  const layout = { ends: texts.map((text) => (end += text.length)), everyday, build: hashOf(all) }
  writeFileSync('dist/all.cjs', all)
  for (const [name, path] of Object.entries(LAUNCHERS)) {
    const first = parts.findIndex(([unit]) => unit.path === path && unit.kind === 'whole')
    const launcher = readFileSync('scripts/launcher.cjs', 'utf8').replace(
      'LAYOUT',
      JSON.stringify({ ...layout, first }),
    )
    writeFileSync(`dist/${name}.cjs`, launcher, { mode: name === 'etrace' ? 0o755 : 0o644 })
  }
}

/** Code that runs only for its effects would never be asked for. */
function refuseUnreached(units) {
  const used = new Set(
    units.flatMap(({ statements, names }) =>
      statements.flatMap(({ uses }) => uses.flatMap(({ name }) => (names.includes(name) ? [] : name))),
    ),
  )
  for (const { kind, path, names } of units)
    if (kind === 'whole' && !Object.values(LAUNCHERS).includes(path) && !names.some((name) => used.has(name)))
      throw new Error(`${path} has effects, but nothing uses it, so it would not run`)
}

/** A UMD build hides its own imports from a bundler, and Anthropic's CommonJS one is a third larger. */
const ES_MODULES = {
  'jsonc-parser': 'jsonc-parser/lib/esm/main.js',
  '@anthropic-ai/sdk': '@anthropic-ai/sdk/index.mjs',
}

async function compileVendor(paths) {
  const contents = [...paths].sort().map((path) => `exports['${path}'] = () => require('${ES_MODULES[path] ?? path}')`)
  const stdin = { contents: contents.join('\n'), resolveDir: '.' }
  const { code } = await compile({
    stdin,
    external: BUNDLED_AND_INSTALLED,
    plugins: [oneCopyEach],
    minify: true,
    legalComments: 'none',
  })
  return code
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

/** `rehearse(policy)` runs the everyday commands from `dist/` with that `ETRACE_CODE_CACHE`, and gives each one's stderr. */
export async function bundle(rehearse) {
  const { code: marked, paths } = await compileSource()
  const code = marked.replaceAll('BUILD_HASH', hashOf(marked))
  const units = unitsOf(code, paths)
  refuseUnreached(units)
  rmSync('dist', { recursive: true, force: true })
  mkdirSync('dist/vendor', { recursive: true })
  for (const [group, paths] of imported) writeFileSync(`dist/vendor/${group}.cjs`, await compileVendor(paths))
  writeFileSync('dist/LICENSES.txt', licences())
  writeFileSync(
    'dist/index.js',
    `import library from './library.cjs'\nexport const { openJournal, EtraceError } = library\n`,
  )

  // First each unit is a part that says when it is loaded, which shows what the commands use.
  const alone = units.map((unit) => [unit])
  writeParts(
    alone,
    link(code, alone).map((source, number) => `(console.error('#${number}'), ${source})`),
    0,
  )
  const usedBy = new Map()
  for (const [command, stderr] of rehearse('keep').entries())
    for (const [, number] of stderr.matchAll(/^#(\d+)$/gm))
      usedBy.set(units[number], (usedBy.get(units[number]) ?? 0n) | (1n << BigInt(command)))

  const [everyday, others] = groupUnits(units, usedBy)
  const parts = [...everyday, ...others]
  writeParts(parts, await Promise.all(link(code, parts).map(minified)), everyday.length)
  rehearse('extend')
}
