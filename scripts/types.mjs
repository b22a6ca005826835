// Writes the library's types to dist/types, and keeps only the files that its entry reaches.
import { execFileSync } from 'node:child_process'
import { readdirSync, rmSync } from 'node:fs'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

process.chdir(fileURLToPath(new URL('..', import.meta.url)))
const tsc = (...args) =>
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...args], { encoding: 'utf8' })

tsc('-p', 'tsconfig.types.json')
const listed = tsc('--ignoreConfig', '--listFilesOnly', '--module', 'nodenext', 'dist/types/index.d.ts')
const reached = new Set(listed.split(/\r?\n/).map((path) => resolve(path)))
for (const name of readdirSync('dist/types', { recursive: true })) {
  const path = resolve('dist/types', name)
  if (name.endsWith('.d.ts') && !reached.has(path)) rmSync(path)
}
