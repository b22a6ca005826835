// What the bundle leaves unloaded, or leaves out.

/** Each of these takes milliseconds to load and most calls never use it, so it is loaded at its first call. */
const DEFERRED = {
  'string-width': ['default'],
  'wrap-ansi': ['default'],
  'jsonc-parser': ['visit', 'printParseErrorCode'],
  '@decimalturn/toml-patch': ['parse', 'patch'],
  '../features/loop/quotes.ts': ['withholdQuotes'],
  '../features/care/outside.ts': ['flagTest'],
  './conflicts.ts': ['tableOf', 'withoutConflicts'],
  './yaml-parser.ts': ['parseYaml'],
  './markdown-parser.ts': ['parseMarkdown'],
  'node:os': ['homedir', 'hostname', 'userInfo'],
  'node:v8': ['setFlagsFromString'],
  'node:crypto': ['createCipheriv', 'createDecipheriv', 'createHash', 'randomBytes'],
}

const STAND_INS = {
  chalk: `export function Chalk(options) { return new (require('chalk').Chalk)(options) }`,
  // Chalk would ask the terminal for its colours, which etrace decides itself.
  '#supports-color': 'export default { stdout: false, stderr: false }',
  // The other helpers would load all that yargs needs to lay out help.
  'yargs/helpers': `export { default as Parser } from 'yargs-parser'`,
}

const deferring = (path) =>
  DEFERRED[path]
    .map((name, at) => `const f${at} = (...args) => require('${path}').${name}(...args); export { f${at} as ${name} }`)
    .join('\n')

export const standIns = {
  name: 'stand-ins',
  setup(bundler) {
    const filter = new RegExp(
      `^(${[...Object.keys(DEFERRED), ...Object.keys(STAND_INS)].join('|').replaceAll('.', '\\.')})$`,
    )
    bundler.onResolve({ filter }, ({ path, namespace, resolveDir }) => {
      if (namespace === 'stand-in') return undefined
      // A package may have its own version of a library, so a stand-in belongs to the package that imports it.
      const owner = /node_modules\/((?!.*node_modules)[^/]+)/.exec(resolveDir)?.[1] ?? 'etrace'
      return { path, namespace: 'stand-in', pluginData: resolveDir, suffix: `?${owner}` }
    })
    bundler.onLoad({ filter, namespace: 'stand-in' }, ({ path, pluginData }) => ({
      contents: STAND_INS[path] ?? deferring(path),
      resolveDir: pluginData,
    }))
  },
}

/** Points each import of a vendor's module at the bundle of its group, and notes it in `imported`. */
export const separateVendors = (vendors, imported) => ({
  name: 'separate-vendors',
  setup(bundler) {
    const groupOf = (path) =>
      Object.keys(vendors).find((group) => vendors[group].some((name) => `${path}/`.startsWith(`${name}/`)))
    bundler.onResolve({ filter: /^[@a-z]/ }, ({ path }) => groupOf(path) && { path, namespace: 'vendor' })
    bundler.onResolve({ filter: /^\.\/vendor\//, namespace: 'vendor' }, ({ path }) => ({ path, external: true }))
    bundler.onLoad({ filter: /./, namespace: 'vendor' }, ({ path }) => {
      imported.get(groupOf(path)).add(path)
      return { contents: `module.exports = require('./vendor/${groupOf(path)}.cjs')['${path}']()` }
    })
  },
})
