// Syncs one day's changes at ten years, against plain git doing the same in a twin of the journal and its remote.
import { execFileSync } from 'node:child_process'
import { appendFileSync, cpSync, mkdtempSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { G_CODES, LAST_DAY, XP_CAPS } from './history.mjs'
import { median } from './measure.mjs'

const TEN_YEARS = 3652
const ROUNDS = 10

export default async ({ bin, scratch, history }) => {
  const home = mkdtempSync(join(scratch, 'sync-'))
  writeFileSync(join(home, '.gitconfig'), '[user]\nname = Bench\nemail = bench@example.com\n[gc]\nautoDetach = false\n')
  const env = { PATH: process.env.PATH, HOME: home }
  const git = (cwd, ...args) => execFileSync('git', args, { cwd, env, stdio: 'pipe', encoding: 'utf8' })
  const etrace = (cwd, day, args, input) =>
    execFileSync(process.execPath, [bin, ...args], {
      cwd,
      env: { ...env, ETRACE_NOW: `${day}T18:00:00Z` },
      input: typeof input === 'object' ? JSON.stringify(input) : input,
    })

  const origin = history(TEN_YEARS)
  git(home, 'init', '--bare', 'first.git')
  writeFileSync(join(origin, 'trace.local.toml'), `git_remote = ${JSON.stringify(join(home, 'first.git'))}\n`)
  etrace(origin, LAST_DAY, ['checkpoint', '--sync'])
  const [ours, plain] = ['etrace', 'plain'].map((name) => {
    git(home, 'clone', '--bare', '--no-local', 'first.git', `${name}.git`)
    for (const machine of ['laptop', 'server']) git(home, 'clone', `${name}.git`, `${name}-${machine}`)
    return { laptop: join(home, `${name}-laptop`), server: join(home, `${name}-server`) }
  })

  function score(root, date) {
    const estimate = { provenance: 'model_inference', source: 'journal', confidence: 'medium' }
    const points = ['morning', 'noon', 'afternoon'].map((slot) => ({ date, slot, P: 3, A: 2, D: 4, ...estimate }))
    const levels = Object.fromEntries(Object.keys(XP_CAPS).map((id) => [id, 2]))
    etrace(root, date, ['note', 'write', date, 'headline', '-'], 'A quiet day by the harbour.')
    etrace(root, date, ['pad', 'add', '-'], { points })
    etrace(root, date, ['g', 'predict', '-'], { date, items: G_CODES.map((code) => ({ code, value: 6, ...estimate })) })
    etrace(root, date, ['xp', 'score', '-'], { date, levels, ordinary: 4, events: [] })
  }

  /** Does the work with etrace, and gives the twin the same changes: a log gets the lines that were added. */
  function change(machine, work) {
    const size = (root, path) => statSync(join(root, path), { throwIfNoEntry: false })?.size ?? 0
    const logs = git(ours[machine], 'ls-files', 'data/*.jsonl').trim().split('\n')
    const before = new Map(logs.map((path) => [path, size(ours[machine], path)]))
    work(ours[machine])
    for (const path of git(ours[machine], 'ls-files', '--modified', '--others', '--exclude-standard')
      .trim()
      .split('\n')) {
      const [from, to] = [join(ours[machine], path), join(plain[machine], path)]
      if (before.has(path)) appendFileSync(to, readFileSync(from).subarray(before.get(path)))
      else cpSync(from, to)
    }
  }

  const timed = (work) => {
    const start = performance.now()
    work()
    return performance.now() - start
  }
  function syncBoth(machine, day) {
    const commit = git(plain[machine], 'status', '--porcelain') ? ['commit -m day'] : []
    const steps = ['add -A', ...commit, 'fetch', 'merge --no-edit', 'push']
    return {
      ours: timed(() => etrace(ours[machine], day, ['checkpoint', '--sync'])),
      plain: timed(() => steps.map((step) => git(plain[machine], ...step.split(' ')))),
    }
  }

  // The server scores a day while the person, on the laptop, writes and rates the next. Both then have to merge.
  const dayAfter = (days) => new Date(Date.parse(LAST_DAY) + days * 86_400_000).toISOString().slice(0, 10)
  const write = (day) => (root) => {
    etrace(root, day, ['note', 'add', 'Walked to the harbour and back.'])
    etrace(root, day, ['pad', 'add', '-'], {
      points: [{ date: day, slot: 'evening', P: 4, A: 2, D: 3, provenance: 'self_report' }],
    })
  }
  change('laptop', write(dayAfter(1)))
  for (const machine of ['laptop', 'server']) syncBoth(machine, dayAfter(1))
  const times = {}
  const measure = (name, run) => Object.assign(times, { [name]: [...(times[name] ?? []), run] })
  for (let round = 1; round <= ROUNDS; round++) {
    const [day, next] = [dayAfter(round), dayAfter(round + 1)]
    change('server', (root) => score(root, day))
    change('laptop', write(next))
    if (round % 2) {
      measure('push a scored day', syncBoth('server', next))
      measure('merge a scored day, push a written one', syncBoth('laptop', next))
      syncBoth('server', next)
    } else {
      syncBoth('laptop', next)
      measure('merge a written day, push a scored one', syncBoth('server', next))
      measure('only receive a scored day', syncBoth('laptop', next))
    }
  }
  return Object.entries(times).map(([name, runs]) => {
    const [ms, plainMs] = ['ours', 'plain'].map((side) => median(runs.map((run) => run[side])))
    const remark = `times plain git, which took ${plainMs.toFixed(0)} ms`
    return { name: `sync: ${name}`, ratio: ms / plainMs, limit: 2, remark }
  })
}
