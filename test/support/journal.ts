/** Real temporary folders, a fixed clock, and etrace called in process. */
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { Readable } from 'node:stream'
import { fileURLToPath } from 'node:url'
import { inject } from 'vitest'
import { main } from '../../src/front/cli/main.ts'

export const BIN = fileURLToPath(new URL('../../dist/etrace.cjs', import.meta.url))
export const NOW = '2026-03-15T20:00:00Z'

export const tempDir = () => realpathSync(mkdtempSync(join(inject('scratch'), 't-')))

let home
/** No variable of the machine that runs the tests gets through, but PATH. */
export function baseEnv() {
  home ??= tempDir()
  return { PATH: process.env.PATH, HOME: home, ETRACE_DEBUG: '1', ETRACE_NOW: NOW, TZ: 'UTC' }
}

/** Options: `stdin` (text, bytes or an object), `typed` (what a person types), `terminal` (columns), `now`, `env`, `cwd`. */
export async function etrace(argv, { stdin = '', typed, terminal, now, env, cwd } = {}) {
  const printed = { stdout: '', stderr: '' }
  const stream = (name) => ({
    isTerminal: !!terminal,
    columns: terminal,
    write(text) {
      printed[name] += text
    },
  })
  const bytes = Buffer.from(typeof stdin === 'string' || stdin instanceof Uint8Array ? stdin : JSON.stringify(stdin))
  const lines = [...(typed ?? [])]
  const nextLine = () => Readable.from(lines.splice(0, 1).map((line) => Buffer.from(`${line}\n`)))
  const fullEnv = { ...baseEnv(), ...(terminal && { NO_COLOR: '1' }), ...(now && { ETRACE_NOW: now }), ...env }
  // Without a journal of its own, a call gets an empty home, in case it makes one there.
  if (!env?.HOME && !env?.ETRACE_CONFIG) fullEnv.HOME = tempDir()
  const code = await main({
    argv,
    env: fullEnv,
    cwd: cwd ?? fullEnv.HOME,
    stdin: { isTerminal: !!typed, stream: () => (typed ? nextLine() : Readable.from([bytes])), chunks: () => [bytes] },
    stdout: stream('stdout'),
    stderr: stream('stderr'),
  })
  return { code, ...printed, json: printed.stdout.startsWith('{') ? JSON.parse(printed.stdout) : undefined }
}

export function openJournal(root, now = NOW) {
  const journal = {
    root,
    now,
    config: join(root, 'trace.toml'),
    home: tempDir(),
    /** The environment for a spawned etrace. */
    env: () => ({ ...baseEnv(), HOME: journal.home, ETRACE_CONFIG: journal.config, ETRACE_NOW: journal.now }),
    run: (argv, options = {}) =>
      etrace(argv, { ...options, env: { ...journal.env(), ETRACE_NOW: options.now ?? journal.now, ...options.env } }),
    async ok(argv, options) {
      const { code, json, stdout, stderr } = await journal.run(argv, options)
      if (code !== 0) throw new Error(`etrace ${argv.join(' ')} exited ${code}: ${stderr}`)
      return json ?? stdout
    },
    read: (path) => readFileSync(join(root, path), 'utf8'),
    exists: (path) => existsSync(join(root, path)),
    write(path, content) {
      mkdirSync(dirname(join(root, path)), { recursive: true })
      writeFileSync(join(root, path), content)
    },
    append: (path, content) => appendFileSync(join(root, path), content),
    records(log) {
      const path = `data/${log.name ?? log.replace('.jsonl', '')}.jsonl`
      return journal.exists(path)
        ? journal
            .read(path)
            .split('\n')
            .filter(Boolean)
            .map((line) => JSON.parse(line))
        : []
    },
    snapshot() {
      const paths = readdirSync(root, { recursive: true }).filter((path) => !path.startsWith('.etrace/cache'))
      const files = paths.sort().filter((path) => statSync(join(root, path)).isFile())
      return Object.fromEntries(files.map((path) => [path, readFileSync(join(root, path), 'latin1')]))
    },
    copy() {
      const copy = join(tempDir(), 'journal')
      cpSync(root, copy, { recursive: true })
      return openJournal(copy, journal.now)
    },
  }
  return journal
}

/** A demo takes seconds to make, so the workers share one of each kind. */
async function sharedDemo(name, make) {
  const root = join(inject('scratch'), `demo-${name.replace(/\W+/g, '-')}`)
  if (!existsSync(root)) {
    const made = await make()
    try {
      renameSync(made.root, root)
    } catch (error) {
      // Another worker may have been first.
      if (!existsSync(root)) throw error
    }
  }
  return root
}

/** `toml` is added to trace.toml. */
export async function newJournal({
  now = NOW,
  language = 'en',
  timezone = 'UTC',
  preset = 'default',
  toml,
  demo,
} = {}) {
  const settings = ['--timezone', timezone, '--language', language, '--preset', preset, ...(demo ? ['--demo'] : [])]
  const make = async () => {
    const journal = openJournal(join(tempDir(), 'journal'), now)
    await journal.ok(['init', '--dir', journal.root, ...settings])
    return journal
  }
  const journal = demo ? openJournal(await sharedDemo([now, ...settings].join(), make), now).copy() : await make()
  if (toml) {
    const keys = [...toml.split(/^\[/m)[0].matchAll(/^(\w+) *=/gm)].map(([, name]) => name)
    const kept = journal
      .read('trace.toml')
      .split('\n')
      .filter((line) => !keys.includes(line.split(' ')[0]))
    journal.write('trace.toml', `${kept.join('\n')}${toml}\n`)
  }
  return journal
}
