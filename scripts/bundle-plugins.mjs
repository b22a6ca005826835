// What the bundle takes in another form, or leaves out.
import { readFileSync } from 'node:fs'

const STAND_INS = {
  // Chalk would ask the terminal for its colours, which etrace decides itself.
  '#supports-color': 'export default { stdout: false, stderr: false }',
  // The other helpers would bring all that yargs needs to lay out help.
  'yargs/helpers': `export { default as Parser } from 'yargs-parser'`,
}

export const standIns = {
  name: 'stand-ins',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(STAND_INS).join('|')})$`)
    bundler.onResolve({ filter }, ({ path, resolveDir }) => ({ path, namespace: 'stand-in', pluginData: resolveDir }))
    bundler.onLoad({ filter, namespace: 'stand-in' }, ({ path, pluginData }) => ({
      contents: STAND_INS[path],
      resolveDir: pluginData,
    }))
  },
}

/** npm installs one version of a package in several places where another version has the top. One copy is taken. */
export const oneCopyEach = {
  name: 'one-copy-each',
  setup(bundler) {
    const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'))
    const idOf = (folder) => `${folder.split('node_modules/').at(-1)}@${packages[folder]?.version}`
    const keptOf = new Map(Object.keys(packages).map((folder) => [idOf(folder), folder]))
    bundler.onResolve({ filter: /^[@a-z]/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true })
      const [folder] = /node_modules\/(?:.*\/node_modules\/)?(?:@[^/]+\/)?[^/]+/.exec(found.path) ?? []
      const kept = keptOf.get(idOf(folder ?? ''))
      return folder && kept && kept !== folder ? { path: found.path.replace(folder, kept) } : undefined
    })
  },
}

/** Every declaration will be loaded at its first use, so `import()` becomes a plain import, and the bundle stays flat. */
export const plainImports = {
  name: 'plain-imports',
  setup(bundler) {
    bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
      const imports = []
      const source = readFileSync(path, 'utf8').replace(/(?<!typeof )\bimport\(('[^']+')\)/g, (_, from) => {
        imports.push(`import * as imported${imports.length} from ${from}`)
        return `(async () => imported${imports.length - 1})()`
      })
      return { contents: [source, ...imports].join('\n'), loader: 'ts' }
    })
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
