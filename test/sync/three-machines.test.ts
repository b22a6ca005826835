// Three machines do random work and sync in random order. A seed takes seconds, so it runs only when asked for:
// SYNC_SEEDS=200 npx vitest run test/sync/three-machines (and SYNC_FIRST_SEED, to start elsewhere than at 1).
import { expect, test } from 'vitest'
import { estimate, firstMachine, git, joinWithClone, joinWithInit, selfReport, sync } from './machines.ts'

const STEPS = 36
const DAYS = ['2026-03-15', '2026-03-14', '2026-03-13']
const firstSeed = Number(process.env.SYNC_FIRST_SEED ?? 1)
const seeds = Array.from({ length: Number(process.env.SYNC_SEEDS ?? 1) }, (_, index) => firstSeed + index)

function createWorld(seed) {
  let state = Math.imul(seed, 2654435761) || 1
  const below = (limit) => {
    state ^= state << 13
    state ^= state >>> 17
    state ^= state << 5
    return (state >>> 0) % limit
  }
  let words = 0
  const world = {
    below,
    pick: (items) => items[below(items.length)],
    /** The words that the person has typed and not replaced. Each is on a line of its own. */
    typed: new Set(),
    /** Words that were tagged private, and words that were forgotten. */
    hidden: new Set(),
    forgotten: new Set(),
    word() {
      words += 1
      world.typed.add(`w${words}w`)
      return `w${words}w`
    },
  }
  return world
}

const noteOf = (day) => `journal/${day}.md`

async function typeInBlock(machine, day, key, text) {
  if (!machine.exists(noteOf(day))) await machine.ok(['note', 'new', day])
  const endOfBlock = new RegExp(`(<!-- trace:${key} -->[^]*?)(?=<!-- trace:)`)
  machine.write(noteOf(day), machine.read(noteOf(day)).replace(endOfBlock, `$1${text}\n\n`))
}

const WORK = {
  line: (machine, day, { word }) => machine.ok(['note', 'add', '--date', day, `A line ${word()}`]),
  paragraph: (machine, day, { word }) => typeInBlock(machine, day, 'user:journal', `Typed ${word()}\nand ${word()}`),
  edit(machine, day, { pick, word, typed }) {
    const text = machine.exists(noteOf(day)) ? machine.read(noteOf(day)) : ''
    const old = pick(text.match(/(?<=(?:A line|Typed|and) )w\d+w/g) ?? [undefined])
    if (!old) return
    typed.delete(old)
    machine.write(noteOf(day), text.replace(old, word()))
  },
  tag(machine, day, { pick, hidden }) {
    const text = machine.exists(noteOf(day)) ? machine.read(noteOf(day)) : ''
    const word = pick(text.match(/(?<=A line )w\d+w$/gm) ?? [undefined])
    if (!word) return
    hidden.add(word)
    machine.write(noteOf(day), text.replace(word, `${word} #private`))
  },
  async undo(machine, day, world) {
    const word = world.word()
    await machine.ok(['note', 'add', '--date', day, `A slip ${word}`])
    if (world.below(2) === 0) await sync(machine)
    await machine.ok(['undo'])
    world.typed.delete(word)
  },
  async forget(machine, day, { pick, forgotten }) {
    const text = machine.exists(noteOf(day)) ? machine.read(noteOf(day)) : ''
    const word = pick(text.match(/(?<=A line )w\d+w/g) ?? [undefined])
    if (!word) return
    forgotten.add(word)
    await machine.ok(['note', 'forget', word, '--yes'])
  },
  async headline(machine, day, { below }) {
    if (machine.exists(noteOf(day)))
      await machine.ok(['note', 'write', day, 'headline', '-'], { stdin: `Day ${below(99)}` })
  },
  reading(machine, date, { pick, below }) {
    const point = { ...pick([estimate, selfReport])(pick(['morning', 'noon']), 1 + below(5)), date }
    return machine.ok(['pad', 'add', '-'], { stdin: { points: [point] } })
  },
  g(machine, date, { pick, below }) {
    const provenance = pick(['model_inference', 'self_report'])
    const item = { code: pick(['B1', 'B2', 'E1']), value: below(11), provenance, source: 'journal', confidence: 'low' }
    return machine.ok(['g', 'predict', '-'], { stdin: { date, items: [item] } })
  },
  question(machine, date, { below }) {
    const doubt = {
      candidates: ['calm', 'flat'],
      uncertainty: 'Which?',
      evidence: { kind: 'behavior', text: 'A short note' },
    }
    const stdin = { source: 'note', date, ...doubt, dimensions: ['pad'], dedupe_key: `key-${below(1e9)}` }
    return machine.ok(['question', 'add', '-'], { stdin })
  },
  async feedback(machine, day, { pick, word }) {
    const question = pick([undefined, ...machine.records('questions').filter(({ type }) => type === 'question')])
    await typeInBlock(machine, day, 'user:feedback', `${question ? `[${question.id}] ` : ''}Shorter, ${word()}`)
  },
  async decision(machine, day, world) {
    const { pick, below } = world
    await WORK.feedback(machine, day, world)
    const feedback = pick((await machine.ok(['feedback', 'ingest'])).pending)
    // Few names, so that two machines do give one id to different rules.
    const free = ['short', 'plain', `rule-${below(1e9)}`].filter(
      (id) => !machine.read('data/rules.json').includes(`"${id}"`),
    )
    const change = {
      rule_id: pick(free),
      scope: pick(['length', 'tone']),
      text: 'Keep it so.',
      expressed_at: machine.now,
    }
    const decided = { feedback_ids: [feedback], decision_text: 'Agreed.', value_source: 'user', rule_changes: [change] }
    const { decision } = await machine.ok(['decide', '-'], { stdin: decided })
    const use = {
      task: 'daily',
      target: noteOf(day),
      rule_version: decision.rules_version,
      decision_ids: [decision.id],
    }
    const stdin = { ...use, before: 'long', after: 'Shorter', status: 'changed', verified_readback: true }
    await machine.ok(['usage', 'add', '-'], { stdin })
  },
  ingest: (machine) => machine.ok(['feedback', 'ingest']),
  audit: (machine) => machine.ok(['audit', 'weekly']),
}

const LOGS = ['pad', 'g', 'predictions', 'questions', 'feedback', 'decisions', 'usage']

test.skipIf(!process.env.SYNC_SEEDS).each(seeds)('three machines agree, seed %i', async (seed) => {
  const world = createWorld(seed)
  const { remote, first } = await firstMachine()
  const machines = [first, await joinWithInit(remote), joinWithClone(remote)]
  const acknowledged = new Map()
  const setClocks = (minute) => {
    for (const machine of machines)
      machine.now = new Date(Date.parse('2026-03-15T20:01:00Z') + minute * 60_000).toISOString()
  }

  for (let step = 0; step < STEPS; step++) {
    const machine = world.pick(machines)
    setClocks(step)
    if (world.below(4) === 0) await sync(machine)
    else await world.pick(Object.values(WORK))(machine, world.pick(DAYS), world)
    for (const log of LOGS) for (const record of machine.records(log)) acknowledged.set(`${log} ${record.id}`, record)
  }
  setClocks(STEPS)
  for (const _round of [1, 2]) {
    const waiting = [...machines]
    while (waiting.length > 0) await sync(waiting.splice(world.below(waiting.length), 1)[0])
  }

  const trees = [remote, ...machines].map((folder) => git(folder, 'rev-parse', 'HEAD^{tree}'))
  expect(new Set(trees).size).toBe(1)
  expect(machines.map((machine) => git(machine, 'status', '--porcelain'))).toEqual(['', '', ''])

  const notes = DAYS.map(noteOf).filter(first.exists).map(first.read).join('')
  // A word that one machine tagged while another replaced it is kept, as a changed line is.
  const kept = (notes.match(/w\d+w/g) ?? []).filter((word) => world.typed.has(word) || !world.hidden.has(word))
  expect(kept.sort()).toEqual([...world.typed].filter((word) => !world.forgotten.has(word)).sort())
  const shown = JSON.stringify(await Promise.all(DAYS.map((day) => first.ok(['note', 'show', day]))))
  expect([...world.hidden].filter((word) => shown.includes(word))).toEqual([])
  const everything = JSON.stringify(
    machines.map((machine) => Object.entries(machine.snapshot()).filter(([path]) => !path.startsWith('.git/'))),
  )
  expect([...world.forgotten].filter((word) => everything.includes(word))).toEqual([])

  const stored = LOGS.flatMap((log) => first.records(log).map((record) => [`${log} ${record.id}`, record]))
  expect(new Map(stored).size).toBe(stored.length)
  // A record made from content may have been stored on two machines, at two times.
  for (const [key, record] of acknowledged)
    expect(new Map(stored).get(key), key).toMatchObject(record.id.includes(':') ? { id: record.id } : record)

  const { problems } = (await first.run(['validate'])).json
  expect(problems.filter((problem) => !problem.includes('two machines changed the same line'))).toEqual([])
  expect((await first.ok(['audit', 'weekly'])).broken).toEqual([])
})
