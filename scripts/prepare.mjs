// Leaves a clone ready to run: installs the tools if they are missing, and builds if the source is newer.
import { execSync } from 'node:child_process'
import { existsSync, readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
// Their output goes to stderr, so that `npm start -- ARGS` leaves stdout to the command.
const options = { cwd: root, stdio: ['ignore', 2, 2] }
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0
const filesIn = (folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name))

// A global install from git runs this without the devDependencies.
if (!existsSync(join(root, 'node_modules/esbuild'))) {
  execSync('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund', options)
}
const sources = [...filesIn('src'), ...filesIn('scripts'), 'package.json', 'package-lock.json']
if (sources.some((path) => changedAt(path) > changedAt('dist/etrace.cjs'))) await import('./build.mjs')
if (!changedAt('dist/types/index.d.ts')) await import('./types.mjs')
